#include <sinew/runtime/render/renderer.hpp>

#include "runtime/gpu_support.hpp"
#include "runtime/render/crowd_painter.hpp"
#include "runtime/render/deformer.hpp"
#include "runtime/render/gl_state.hpp"
#include "runtime/render/line_painter.hpp"
#include "runtime/render/surface_painter.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace sinew {

namespace gl = detail::gl;
using detail::Report;

namespace {

void check_context() {
    const int version = epoxy_gl_version();
    if (version == 0) {
        detail::fail(Code::invalid_argument, "OpenGL", "no context is current on this thread");
    }
    if (!epoxy_is_desktop_gl() || version < 33) {
        detail::fail(Code::unsupported, "OpenGL",
                     detail::concat("the context is version ", reinterpret_cast<const char*>(glGetString(GL_VERSION)),
                                    ", and the renderer needs desktop OpenGL 3.3"));
    }
}

void check_frame(const Model& model, const FrameData& frame, bool needs_dual_quaternions) {
    const auto check = [](std::size_t size, std::size_t wanted, std::string_view what) {
        if (size != wanted) {
            detail::fail(Code::invalid_argument, "frame",
                         detail::concat("it has ", size, ' ', what, ", and the model needs ", wanted));
        }
    };
    check(frame.palette.size(), model.palette().size(), "palette entries");
    check(frame.morph_weights.size(), model.morphs().size(), "morph weights");
    check(frame.materials.size(), model.materials().size(), "materials");
    check(frame.section_visible.size(), model.mesh().sections.size(), "sections");
    if (needs_dual_quaternions) {
        check(frame.dual_quaternions.size(), model.palette().size(), "dual quaternions");
    }
}

/// Runs one public call, which leaves the host's state alone however it ends.
template <class Work>
Status with_saved_state(const Work& work) noexcept {
    return detail::guarded(Report{}, [&](Report& report) {
        const gl::SavedState saved;
        work(report);
        return Done{};
    });
}

}  // namespace

struct Renderer::State {
    State(const ImageDecoder& given_decoder, const Limits& given_limits)
        : decoder(given_decoder), limits(given_limits) {}

    gl::GpuModel& find_or_upload(const Model& model, Report& report) {
        const std::weak_ptr<const void> lifetime = detail::lifetime_of(model);
        auto found = models.find(lifetime);
        if (found == models.end()) {
            found = models.emplace(lifetime, gl::GpuModel{{model, report}, {model, decoder, limits}}).first;
        }
        return found->second;
    }

    const ImageDecoder& decoder;
    Limits limits;
    gl::Deformer deformer;
    gl::SurfacePainter surfaces;
    gl::CrowdPainter crowds;
    gl::LinePainter lines;
    std::map<std::weak_ptr<const void>, gl::GpuModel, std::owner_less<>> models;
};

Result<Renderer> Renderer::create(const ImageDecoder& decoder, const Limits& limits) {
    return detail::guarded(Report{}, [&](Report&) {
        check_context();
        const gl::SavedState saved;
        return Renderer{std::make_unique<State>(decoder, limits)};
    });
}

Renderer::Renderer(std::unique_ptr<State> state) noexcept : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Status Renderer::prepare(const Model& model, const Lighting& lighting) {
    release_unused();
    return with_saved_state([&](Report& report) {
        gl::prepare_textures(model, state_->find_or_upload(model, report).textures, lighting, report);
    });
}

Status Renderer::draw(const Model& model, const FrameData& frame, const Camera& camera, const DrawOptions& options) {
    release_unused();
    return with_saved_state([&](Report& report) {
        gl::GpuModel& gpu = state_->find_or_upload(model, report);
        check_frame(model, frame, !gpu.mesh.is_linear);
        const std::vector<std::uint8_t>& visible = frame.section_visible;
        if (gpu.mesh.vertex_count > 0 && std::any_of(visible.begin(), visible.end(), std::identity{})) {
            state_->deformer.deform(gpu.mesh, frame);
            state_->surfaces.paint_posed({model, gpu, camera, options, report}, frame);
        }
    });
}

Status Renderer::draw(const Crowd& crowd, const Camera& camera, const DrawOptions& options) {
    release_unused();
    return with_saved_state([&](Report& report) {
        std::vector<gl::SurfacePainter::Job> jobs;
        for (const CrowdBatch& batch : crowd.batches()) {
            jobs.push_back({*batch.model, state_->find_or_upload(*batch.model, report), camera, options, report});
        }
        state_->crowds.paint(crowd, jobs, state_->surfaces);
    });
}

Status Renderer::draw_lines(std::span<const Line> lines, const Camera& camera, const LineOptions& options) {
    return with_saved_state([&](Report&) { state_->lines.paint(lines, camera, options); });
}

void Renderer::release_unused() noexcept {
    std::erase_if(state_->models, [](const auto& entry) { return entry.first.expired(); });
}

std::size_t Renderer::model_count() const noexcept { return state_->models.size(); }

}  // namespace sinew
