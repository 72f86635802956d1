// Hundreds of characters are updated in one call on all cores, with less detail farther away, and drawn instanced.

#include <sinew/assembly/assembler.hpp>
#include <sinew/core/or_exit.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/io/image_decoder.hpp>
#include <sinew/readers/io/png.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/outfit_sources.hpp>
#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/render/offscreen.hpp>
#include <sinew/runtime/render/renderer.hpp>

#include <oneapi/tbb/parallel_for.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <array>
#include <chrono>
#include <cstdio>
#include <random>
#include <string>

using sinew::or_exit;

namespace {

constexpr int rows = 20;
constexpr int columns = 20;
constexpr int update_count = 30;
constexpr glm::vec3 eye{0.0F, 4.2F, 6.5F};
constexpr std::array clip_names{"idle", "walk", "run", "jump", "wave"};

/// All that joins Sinew to a job system.
void on_all_cores(std::size_t count, const sinew::RangeJob& job) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>{0, count},
                      [&](const tbb::blocked_range<std::size_t>& range) { job(range.begin(), range.end()); });
}

/// What the members in one outfit share.
struct Kind {
    sinew::ModelPtr model{};
    sinew::ClipLibrary clips{};
};

sinew::ModelPtr dress(const char* outfit_file) {
    const sinew::Outfit outfit = or_exit(sinew::load_located_outfit(outfit_file));
    return or_exit(sinew::assemble(outfit, or_exit(sinew::load_sources(outfit))))->model;
}

std::array<Kind, 3> load_kinds() {
    sinew::ClipLibrary motions;
    for (const std::string name : clip_names) {
        motions.add(or_exit(sinew::load_clips(SAMPLE_FOLDER + name + ".vmd")));
    }
    const sinew::ModelPtr plain = or_exit(sinew::load_model(SAMPLE_FOLDER "sample.pmx", {}, {.fetch_files = true}));
    const sinew::ModelPtr party = dress(SAMPLE_FOLDER "party.outfit.json");
    const sinew::ModelPtr wizard = dress(SAMPLE_FOLDER "wizard.outfit.json");
    return {Kind{plain, motions}, Kind{party, motions}, Kind{wizard, sinew::ClipLibrary{wizard->clips()}}};
}

/// Someone near `spot`, with a heading, a tint and a motion of her own.
sinew::Instance make_member(const Kind& kind, const sinew::StateMachinePtr& machine, const glm::vec2& spot,
                            std::mt19937& random) {
    const auto between = [&](float low, float high) { return std::uniform_real_distribution{low, high}(random); };
    sinew::Instance member{kind.model, {.physics = sinew::bullet_physics()}};
    member.teleport({{spot.x + between(-0.3F, 0.3F), 0.0F, spot.y + between(-0.3F, 0.3F)},
                     glm::angleAxis(between(-1.0F, 1.0F), glm::vec3{0.0F, 1.0F, 0.0F})});

    const glm::vec4 tint{between(0.4F, 1.0F), between(0.4F, 1.0F), between(0.4F, 1.0F), 1.0F};
    for (std::size_t index = 0; index < kind.model->materials().size(); ++index) {
        if (kind.model->materials()[index].name == "hair") {
            member.set_material_override(sinew::MaterialIndex{index}, {.tint = tint});
        }
    }

    if (random() % 2 == 0) {
        member.play(kind.clips.find(clip_names[random() % clip_names.size()]), {.loop = true});
    } else {
        sinew::Animator& animator = member.animator();
        animator.set_clips(kind.clips);
        or_exit(animator.run(machine));
        animator.set_parameter(animator.find_parameter("speed"), between(0.0F, 2.25F));
    }
    member.advance(between(0.0F, 2.0F));  // Out of step with the others.
    return member;
}

void choose_detail(sinew::Crowd& crowd, sinew::MemberIndex member) {
    const double distance = glm::distance(crowd[member].placement().position, glm::dvec3{eye});
    const bool is_near = distance < 9.0;
    const bool is_far = distance >= 16.0;
    crowd.set_update_interval(member, is_near ? 1 : (is_far ? 4 : 2));
    crowd[member].set_detail({.physics = is_near, .morphs = !is_far});
}

void draw(const sinew::Crowd& crowd, const char* path) {
    sinew::Offscreen picture = or_exit(sinew::Offscreen::create({960, 420}));
    sinew::Renderer renderer = or_exit(sinew::Renderer::create(*sinew::image_decoder()));
    picture.clear({0.87F, 0.9F, 0.94F, 1.0F});
    const sinew::Camera camera{glm::lookAt(eye, {0.0F, 0.0F, -4.5F}, {0.0F, 1.0F, 0.0F}),
                               glm::perspective(0.55F, 960.0F / 420.0F, 0.5F, 200.0F)};
    or_exit(renderer.draw(crowd, camera));
    or_exit(sinew::save_png(path, or_exit(picture.read())));
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 2 || (argc > 1 && argv[1][0] == '-')) {
        std::fputs("usage: sinew_crowd [OUT.png]\n", stderr);
        return 2;
    }
    const std::array<Kind, 3> kinds = load_kinds();
    const sinew::StateMachinePtr machine =
        or_exit(sinew::load_state_machine(SAMPLE_FOLDER "locomotion.json", kinds.front().clips));

    sinew::Crowd crowd;
    std::mt19937 random{1};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const glm::vec2 spot = 1.5F * glm::vec2{column - (columns - 1) / 2.0, -row};
            const Kind& kind = kinds[random() % kinds.size()];
            choose_detail(crowd, crowd.add(make_member(kind, machine, spot, random)));
        }
    }
    crowd.update(0.0, on_all_cores);  // The first lays the palettes out, and poses everyone.

    const auto start = std::chrono::steady_clock::now();
    for (int update = 0; update < update_count; ++update) {
        crowd.update(1.0 / 60.0, on_all_cores);
    }
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::printf("%zu members in %zu batches: %.2f ms per update\n", crowd.size(), crowd.batches().size(),
                time.count() / update_count);

    if (argc > 1) {
        draw(crowd, argv[1]);
    }
}
