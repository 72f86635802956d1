#include "examples/common/contact_sheet.hpp"

#include "src/report.hpp"

#if SINEW_HAS_RENDERER
#include "readers/io/output_file.hpp"
#include "tools/sinew/offscreen.hpp"
#include "tools/sinew/sheet.hpp"

#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/runtime/render/renderer.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#endif

namespace example {

using namespace sinew;

void ContactSheet::add(const View& view, const std::vector<const Instance*>& instances, std::vector<Line> lines) {
    Moment& moment = moments_.emplace_back(Moment{.view = view, .lines = std::move(lines)});
    for (const Instance* instance : instances) {
        instance->copy_frame(moment.frames.emplace_back(&instance->model(), FrameData{}).second);
    }
}

#if SINEW_HAS_RENDERER

Image ContactSheet::draw() const {
    constexpr glm::vec4 sky{0.87F, 0.9F, 0.94F, 1.0F};
    const float aspect = static_cast<float>(cell_.x) / static_cast<float>(cell_.y);
    const auto rows = static_cast<std::uint32_t>((moments_.size() + columns_ - 1) / columns_);
    Image sheet = cli::blank_sheet({columns_, rows}, cell_);

    detail::Report report;
    const cli::Offscreen offscreen{cell_.x, cell_.y, true};
    Renderer renderer = report.take(Renderer::create(*image_decoder()));
    for (std::size_t number = 0; number < moments_.size(); ++number) {
        const auto& [view, frames, lines, crowd] = moments_[number];
        const float distance = glm::distance(view.eye, view.target);
        const Camera camera{glm::lookAt(view.eye, view.target, glm::vec3{0.0F, 1.0F, 0.0F}),
                            glm::perspective(view.field_of_view, aspect, distance / 20.0F, distance * 20.0F)};
        offscreen.clear(sky);
        for (const auto& [model, frame] : frames) {
            report.take(renderer.draw(*model, frame, camera));
        }
        if (crowd != nullptr) {
            report.take(renderer.draw(*crowd, camera));
        }
        report.take(renderer.draw_lines(lines, camera, {.width = 3.0F}));
        cli::paste(offscreen.read(), number, sheet);
    }
    return sheet;
}

Status ContactSheet::write(std::string_view path) const {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        detail::write_file(path, report.take(encode_png(draw())));
        return Done{};
    });
}

#else

Status ContactSheet::write(std::string_view path) const {
    return Diagnostic{.code = Code::unsupported,
                      .file = std::string{path},
                      .cause = "it can't be drawn, as Sinew was built without its renderer"};
}

#endif

}  // namespace example
