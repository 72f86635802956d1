#include "tools/sinew/picture.hpp"

#include "tools/sinew/allowance.hpp"
#include "tools/sinew/camera_file.hpp"
#include "tools/sinew/framing.hpp"
#include "tools/sinew/overlays.hpp"
#include "tools/sinew/sheet.hpp"

#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/runtime/render/offscreen.hpp>
#include <sinew/runtime/render/renderer.hpp>

#include <algorithm>
#include <tuple>

namespace sinew::cli {
namespace {

/// The character at one time.
struct Shot {
    FrameData frame{};
    std::vector<Line> lines{};
};

BoneIndex find_focus(const Model& model, std::optional<std::string_view> name) {
    const BoneIndex bone = name ? model.find_bone(*name) : BoneIndex{};
    if (name && !bone.valid()) {
        detail::fail(Code::invalid_argument, std::string{focus_option.name},
                     detail::concat("the model has no bone ", detail::quote(*name), "; `sinew pose` lists them"));
    }
    return bone;
}

/// Plays through the times, and points `orbit` at all that they show.
std::vector<Shot> take_shots(Instance& instance, const Schedule& schedule, const RenderOptions& options, float aspect,
                             Orbit& orbit) {
    const BoneIndex focus = find_focus(instance.model(), options.focus);
    std::vector<Shot> shots(schedule.times().size());
    std::vector<glm::vec3> framed;
    Bounds whole;
    schedule.play(instance, [&](std::size_t index) {
        Shot& shot = shots[index];
        instance.copy_frame(shot.frame);
        const std::vector<glm::vec3> all = visible_points(instance);
        const std::vector<glm::vec3> focused =
            focus.valid() ? visible_points(instance.model(), shot.frame, focus) : std::vector<glm::vec3>{};
        const std::vector<glm::vec3>& points = focused.empty() ? all : focused;
        framed.insert(framed.end(), points.begin(), points.end());
        for (const glm::vec3& point : all) {
            whole.add(point);
        }
        if (options.skeleton) {
            shot.lines = skeleton_lines(instance, bounds_of(points).radius());
        }
    });
    orbit.frame(framed, aspect);
    orbit.radius = std::max(orbit.radius, whole.radius());
    return shots;
}

}  // namespace

Bytes draw_png(const Selection& selection, const Schedule& schedule, const RenderOptions& options) {
    const std::optional<CameraTrack> track =
        options.camera ? take(open_camera(*options.camera))->camera() : std::nullopt;
    Instance instance = selection.load(true);
    const float aspect = static_cast<float>(options.cell.x) / static_cast<float>(options.cell.y);
    Orbit orbit{.yaw = options.view.x, .pitch = options.view.y};
    const std::vector<Shot> shots = take_shots(instance, schedule, options, aspect, orbit);

    Offscreen offscreen = detail::Report{}.take(Offscreen::create(options.cell));
    Renderer renderer = detail::Report{}.take(Renderer::create(*image_decoder(), allowed().limits));
    const LineOptions pen{.width = 1.5F * static_cast<float>(offscreen.magnification())};
    Image sheet = blank_sheet(options.cells, options.cell);
    for (std::size_t number = 0; number < std::size_t{options.cells.x} * options.cells.y; ++number) {
        offscreen.clear(options.background);
        if (number < shots.size()) {
            const auto [camera, lighting] =
                track ? viewpoint_of(sample_camera(*track, schedule.times()[number]), aspect, orbit.radius)
                      : orbit.viewpoint(aspect);
            const DrawOptions look{.lighting = lighting, .normals_as_color = options.normals};
            Status drawn = renderer.draw(instance.model(), shots[number].frame, camera, look);
            // Opening the model has warned of those.
            std::erase_if(drawn.warnings(), [](const Diagnostic& one) { return one.code == Code::missing_texture; });
            std::ignore = take(drawn);
            std::ignore = take(renderer.draw_lines(shots[number].lines, camera, pen));
        }
        paste(take(offscreen.read()), number, sheet);
    }
    return take(write_png(sheet));
}

}  // namespace sinew::cli
