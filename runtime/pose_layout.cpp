#include "runtime/pose_layout.hpp"

#include <algorithm>

namespace sinew::detail {
namespace {

std::uint32_t narrow(std::size_t count) noexcept { return static_cast<std::uint32_t>(count); }

void lay_out_rows(const Model& model, PoseLayout& layout) {
    const auto rows = [&layout](Property property) -> PoseLayout::Rows& {
        return layout.rows_by_property[static_cast<std::size_t>(property)];
    };
    std::uint32_t end = 0;
    const auto add_bone_rows = [&](std::initializer_list<Property> properties) {
        for (const Property property : properties) {
            rows(property) = {.values = end, .count = layout.bone_count};
            end += narrow(component_count(property)) * layout.stride;
        }
    };
    const auto add_numbers = [&](Property property, std::size_t count) {
        rows(property) = {.values = end, .count = narrow(count)};
        end += narrow(count * component_count(property));
    };
    // Adds the marks of three rows of bones, then of `extra` more channels; returns where those start.
    const auto add_marks = [&](std::initializer_list<Property> properties, std::uint32_t extra) {
        std::uint32_t byte = end * narrow(sizeof(float));
        for (const Property property : properties) {
            rows(property).marks = byte;
            byte += layout.stride;
        }
        end = narrow(pad_to_lanes((byte + extra) / sizeof(float)));
        return byte;
    };

    add_bone_rows({Property::translation, Property::rotation, Property::scale});
    const std::uint32_t first_number = end;
    add_numbers(Property::morph, model.morphs().size());
    add_numbers(Property::ik, model.rig().ik_chains.size());
    add_numbers(Property::closure, model.rig().closures.size());
    add_numbers(Property::section_visibility, model.mesh().sections.size());
    add_numbers(Property::material_frame, model.materials().size());
    add_numbers(Property::number, model.numbers().size());
    add_numbers(Property::visibility, 1);
    add_numbers(Property::ragdoll, 1);
    add_numbers(Property::foot_placement, 1);
    add_numbers(Property::gaze, 1);
    end = narrow(pad_to_lanes(end));
    layout.number_count = end - first_number;
    const std::uint32_t number_marks =
        add_marks({Property::translation, Property::rotation, Property::scale}, layout.number_count);
    for (auto index = static_cast<std::size_t>(Property::morph); index < property_count; ++index) {
        layout.rows_by_property[index].marks = number_marks + layout.rows_by_property[index].values - first_number;
    }
    layout.common_size = end;

    add_bone_rows({Property::euler, Property::free_rotation, Property::physics, Property::bone_visibility});
    add_marks({Property::free_rotation, Property::physics, Property::bone_visibility}, 0);
    rows(Property::euler).marks = rows(Property::rotation).marks;
    layout.size = end;
}

void fill_defaults(const Model& model, PoseLayout& layout) {
    layout.defaults.resize(layout.size);
    layout.rest_angles.resize(std::size_t{3} * layout.stride);
    float* const values = layout.defaults.data();
    const Bone padding{};
    for (Slot slot = 0; slot < layout.stride; ++slot) {
        const Bone& bone = slot < layout.bone_count ? model.skeleton()[layout.links[slot].bone] : padding;
        layout.place(Property::translation, slot).write(bone.rest.translation, values);
        layout.place(Property::rotation, slot).write(bone.rest.rotation, values);
        layout.place(Property::scale, slot).write(bone.rest.scale, values);
        if (bone.rest_euler || bone.rest.rotation != no_rotation) {
            const glm::vec3 angles = bone.rest_euler ? *bone.rest_euler : rotation_to_euler(bone.rest.rotation);
            Place{slot, layout.stride}.write(angles, layout.rest_angles.data());
        }
    }
    for (const Property property : {Property::physics, Property::bone_visibility, Property::section_visibility,
                                    Property::visibility, Property::foot_placement}) {
        std::fill_n(values + layout.rows(property).values, layout.rows(property).count, 1.0F);
    }
    std::transform(model.morphs().begin(), model.morphs().end(), values + layout.rows(Property::morph).values,
                   [](const Morph& morph) { return morph.default_weight; });
    const auto weight_of = [](const auto& rule) { return rule.enabled ? 1.0F : 0.0F; };
    const Rig& rig = model.rig();
    std::transform(rig.ik_chains.begin(), rig.ik_chains.end(), values + layout.rows(Property::ik).values, weight_of);
    std::transform(rig.closures.begin(), rig.closures.end(), values + layout.rows(Property::closure).values, weight_of);
}

}  // namespace

PoseLayout::PoseLayout(const Model& model)
    : bone_count(narrow(model.skeleton().size())), stride(narrow(pad_to_lanes(bone_count))), slots(bone_count) {
    for (const BoneIndex bone : model.skeleton().depth_order()) {
        const BoneIndex parent = model.skeleton()[bone].parent;
        slots[bone] = narrow(links.size());
        links.push_back({bone, parent});
        parent_slots.push_back(parent.valid() ? slots[parent] : no_slot);
        depths.push_back(parent.valid() ? depths[slots[parent]] + 1 : 0);
    }
    lay_out_rows(model, *this);
    fill_defaults(model, *this);
}

}  // namespace sinew::detail
