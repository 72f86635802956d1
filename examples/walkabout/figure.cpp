#include "figure.hpp"

#include "or_throw.hpp"

#include <sinew/readers/character.hpp>
#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/outfit_sources.hpp>
#include <sinew/runtime/instance.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace walkabout {
namespace {

bool is_outfit_file(const std::string& address) {
    std::ostringstream text;
    if (address.ends_with(".json")) {
        text << std::ifstream{address}.rdbuf();
    }
    return sinew::is_outfit(std::as_bytes(std::span{text.view()}));
}

/// The body and the outfits that come with it. Their keys are addresses.
Figure load_body(const Choice& choice, const sinew::PackOptions& options) {
    Figure figure;
    sinew::Outfit plain{.body = {.source = "body"}};
    if (!choice.library.empty()) {
        figure.sources["body"] = or_throw(sinew::CharacterLibrary{choice.library}.load(choice.id, {}, options));
        figure.outfits = {plain};
    } else if (choice.address.empty()) {
        figure.sources["body"] = load_sample();
        figure.outfits = {plain};
        for (const char* file : {SAMPLE_FOLDER "party.outfit.json", SAMPLE_FOLDER "wizard.outfit.json"}) {
            figure.outfits.push_back(or_throw(sinew::load_located_outfit(file)));
            figure.outfits.back().body = plain.body;
        }
    } else if (is_outfit_file(choice.address)) {
        sinew::Outfit dressed = or_throw(sinew::load_located_outfit(choice.address));
        figure.sources["body"] = or_throw(sinew::load_model(dressed.body.source, {}, options));
        dressed.body.source = "body";
        figure.outfits = {dressed, plain};
    } else {
        figure.sources["body"] = or_throw(sinew::load_model(choice.address, {}, options));
        figure.outfits = {plain};
    }
    return figure;
}

void load_parts(const sinew::PackOptions& options, Figure& figure) {
    for (const sinew::Outfit& outfit : figure.outfits) {
        for (const sinew::Part& part : outfit.parts) {
            if (!figure.sources.contains(part.source)) {
                figure.sources[part.source] = or_throw(sinew::load_model(part.source, {}, options));
            }
        }
    }
}

/// Of its highest vertex at rest.
float height_of(const sinew::ModelPtr& model) {
    std::vector<sinew::SkinnedVertex> vertices(model->mesh().vertices.size());
    sinew::Instance{model}.skin(vertices);
    float height = 0.0F;
    for (const sinew::SkinnedVertex& vertex : vertices) {
        height = std::max(height, vertex.position.y);
    }
    if (height < 0.001F) {
        throw std::runtime_error{"the model has no mesh above the ground"};
    }
    return height;
}

/// The sample's hat, sized for a head that ends at `top`, and upright whatever the axes of its bone.
sinew::Part hat_for(const sinew::Humanoid& humanoid, float top) {
    constexpr float sample_head_size = 0.31F;
    const sinew::Transform head =
        sinew::to_transform(humanoid.model().skeleton().rest_matrices()[humanoid.bone(sinew::BoneRole::head)]);
    const float scale = std::max(top - head.translation.y, 0.1F * top) / sample_head_size;
    const glm::quat upright = glm::inverse(turn_to_front(humanoid) * head.rotation);
    const sinew::RigidTransform on_hair{upright * (glm::vec3{0.0F, 0.245F, 0.015F} * scale), upright};
    return {.source = SAMPLE_FOLDER "garments/hat.bbmodel",
            .name = "hat",
            .mount = sinew::Mount{.role = sinew::BoneRole::head, .offset = on_hair, .scale = scale}};
}

}  // namespace

Figure load_figure(const Choice& choice, const std::stop_token& stop) {
    const sinew::PackOptions options{.fetch_files = true, .stop_token = stop};
    Figure figure = load_body(choice, options);
    sinew::ModelPtr& body = figure.sources["body"];

    const float top = height_of(body);
    figure.height = std::clamp(top, 0.8F, 2.2F);
    figure.scale = figure.height / top;

    if (const sinew::Result<sinew::Humanoid> humanoid = as_biped(body)) {
        body = with_planted_feet(*humanoid);
        figure.turn = turn_to_front(*humanoid);
        figure.gait = find_gait(*humanoid);
        figure.locomotion = or_throw(sinew::load_state_machine(EXAMPLE_FOLDER "locomotion.json", figure.gait.clips));
        if (figure.outfits.size() == 1 && humanoid->bone(sinew::BoneRole::head).valid()) {
            figure.outfits.push_back(figure.outfits.front());
            figure.outfits.back().parts.push_back(hat_for(*humanoid, top));
        }
    } else {
        std::fprintf(stderr, "warning: it is not animated: %s\n", humanoid.error().message().c_str());
    }
    load_parts(options, figure);
    return figure;
}

}  // namespace walkabout
