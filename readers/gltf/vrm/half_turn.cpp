#include "readers/gltf/vrm/parts.hpp"

namespace sinew::detail::gltf::vrm {
namespace {

/// The half turn about Y multiplies a point, a direction or a quaternion (x, y, z, w) by this.
constexpr glm::vec4 signs{-1.0F, 1.0F, -1.0F, 1.0F};

template <class Vector>
void turn(Vector& vector) noexcept {
    vector.x = -vector.x;
    vector.z = -vector.z;
}

void turn(VertexOffset& vertex) noexcept { turn(vertex.offset); }

/// Both the space that the inverse bind comes from and the one that it leads to turn.
void turn(PaletteEntry& entry) noexcept {
    for (int column = 0; column < 4; ++column) {
        entry.inverse_bind[column] *= signs * signs[column];
    }
}

void turn(Bone& bone) noexcept {
    turn(bone.rest.translation);
    turn(bone.rest.rotation);
}

void turn(Channel& channel) {
    if (channel.property != Property::translation && channel.property != Property::rotation) {
        return;
    }
    std::vector<float>& values = std::get<Curve>(channel.source).values;
    for (std::size_t first = 0; first < values.size(); first += component_count(channel.property)) {
        values[first] = -values[first];
        values[first + 2] = -values[first + 2];
    }
}

template <class Item>
void turn_each(std::vector<Item>& items) {
    for (Item& item : items) {
        turn(item);
    }
}

}  // namespace

bool faces_forward(const Skeleton& skeleton) {
    const auto are_in_order = [&](BoneRole left_role, BoneRole right_role) {
        const BoneIndex left = skeleton.find(left_role);
        const BoneIndex right = skeleton.find(right_role);
        return left.valid() && right.valid() && rest_point(skeleton, left).x > rest_point(skeleton, right).x;
    };
    return are_in_order(BoneRole::left_upper_arm, BoneRole::right_upper_arm) &&
           are_in_order(BoneRole::left_upper_leg, BoneRole::right_upper_leg);
}

void turn_around(ModelBuilder& model, std::span<ClipBuilder> clips) {
    turn_each(model.bones);
    turn_each(model.palette);
    turn_each(model.mesh.vertices.positions);
    turn_each(model.mesh.vertices.normals);
    turn_each(model.mesh.vertices.tangents);
    for (Morph& morph : model.morphs) {
        turn_each(morph.positions);
        turn_each(morph.normals);
        turn_each(morph.tangents);
    }
    for (ClipBuilder& clip : clips) {
        turn_each(clip.channels);
    }
}

}  // namespace sinew::detail::gltf::vrm
