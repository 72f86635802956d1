#include "bbmodel.hpp"

#include "character.hpp"
#include "json.hpp"
#include "skeleton.hpp"

#include <glm/gtc/quaternion.hpp>

// Cubes are upright, so the arms are built hanging down, and a rest rotation spreads them.

namespace sample {
namespace {

using json::number;
using json::numbers;
using json::object;
using json::text;

/// Blockbench's characters face -Z, and its unit is a sixteenth of a metre.
vec3 editor_position(const vec3& position) { return position * vec3{-16, 16, -16}; }
vec3 editor_angles(const quat& turn) { return glm::degrees(glm::eulerAngles(quat{turn.w, -turn.x, turn.y, -turn.z})); }

enum class Kind { group = 1, cube, locator, texture, animation };

std::string uuid(Kind kind, std::size_t index) {
    const std::string serial = std::to_string(index);
    return "0000000" + std::to_string(static_cast<int>(kind)) + "-0000-4000-8000-" +
           std::string(12 - serial.size(), '0') + serial;
}

/// The bone's rest rotation in model space.
quat rest_rotation(std::size_t index) {
    const Bone& item = skeleton()[index];
    const bool is_arm = item.name.find("_arm") != std::string::npos || item.name.starts_with("hand");
    return roll(is_arm ? std::copysign(arm_spread, item.position.x) : 0);
}

/// The bone's angles under its parent when it is turned by `turn` from rest.
vec3 local_angles(std::size_t index, const quat& turn = {1, 0, 0, 0}) {
    return editor_angles(glm::conjugate(rest_rotation(skeleton()[index].parent)) * turn * rest_rotation(index));
}

/// The joint as it would lie with no rest rotation anywhere, moved by some texels.
vec3 origin(std::size_t index, const vec3& texels = vec3{0}) {
    vec3 position = texels / texels_per_metre;
    for (std::size_t link = index; link != 0; link = skeleton()[link].parent) {
        position += glm::conjugate(rest_rotation(skeleton()[link].parent)) * rest_offset(link);
    }
    return editor_position(position);
}

std::string faces(const Block& block) {
    const int width = block.size.x;
    const int height = block.size.y;
    const int depth = block.size.z;
    const auto face = [&](int left, int top, int across, int down) {
        const vec2 corner = block.uv + glm::ivec2{left, top};
        const vec2 far = corner + vec2{across, down};
        return object({{"uv", json::array({number(corner.x), number(corner.y), number(far.x), number(far.y)})},
                       {"texture", "0"}});
    };
    return object({{"north", face(depth, depth, width, height)},
                   {"east", face(0, depth, depth, height)},
                   {"south", face(2 * depth + width, depth, width, height)},
                   {"west", face(depth + width, depth, depth, height)},
                   {"up", face(depth + width, depth, -width, -depth)},
                   {"down", face(depth + 2 * width, 0, -width, depth)}});
}

constexpr std::array<std::string_view, 2> hands{"hand.L", "hand.R"};

std::vector<std::string> cubes(const std::vector<Block>& blocks) {
    std::vector<std::string> items;
    for (const Block& block : blocks) {
        const vec3 center = origin(bone(block.bone), block.center);
        const vec3 half_size = glm::abs(editor_position(vec3{block.size} / (2 * texels_per_metre)));
        items.push_back(object({{"name", text(block.name)},
                                {"type", text("cube")},
                                {"uuid", text(uuid(Kind::cube, items.size()))},
                                {"box_uv", "false"},
                                {"from", numbers(center - half_size)},
                                {"to", numbers(center + half_size)},
                                {"origin", numbers(origin(bone(block.bone)))},
                                {"faces", faces(block)}}));
    }
    return items;
}

std::string elements(const std::vector<Block>& blocks) {
    std::vector<std::string> items = cubes(blocks);
    for (const std::string_view hand : hands) {
        const vec3 palm{std::copysign(0.9F, joint(hand).x), -1.5, 0};
        items.push_back(object({{"name", text("grip" + std::string{hand.substr(hand.find('.'))})},
                                {"type", text("locator")},
                                {"uuid", text(uuid(Kind::locator, bone(hand)))},
                                {"position", numbers(origin(bone(hand), palm))}}));
    }
    return json::lines(items);
}

std::string groups() {
    std::vector<std::string> items;
    items.reserve(skeleton().size());
    for (std::size_t index = 0; index < skeleton().size(); ++index) {
        items.push_back(object({{"name", text(skeleton()[index].name)},
                                {"uuid", text(uuid(Kind::group, index))},
                                {"origin", numbers(origin(index))},
                                {"rotation", numbers(local_angles(index))}}));
    }
    return json::lines(items);
}

std::string outliner(const std::vector<Block>& blocks) {
    std::vector<std::vector<std::string>> children(skeleton().size());
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        children[bone(blocks[index].bone)].push_back(text(uuid(Kind::cube, index)));
    }
    for (const std::string_view hand : hands) {
        children[bone(hand)].push_back(text(uuid(Kind::locator, bone(hand))));
    }
    const auto node = [&](std::size_t index) {
        return object({{"uuid", text(uuid(Kind::group, index))}, {"children", json::array(children[index])}});
    };
    // From the last bone, so that each is complete before it joins its parent.
    for (std::size_t index = skeleton().size() - 1; index > 0; --index) {
        std::vector<std::string>& siblings = children[skeleton()[index].parent];
        siblings.insert(siblings.begin(), node(index));
    }
    return json::lines({node(0)});
}

std::string texture(const std::vector<Block>& blocks) {
    const std::string size = std::to_string(block_texture_size);
    return object({{"name", text("blocks.png")},
                   {"id", text("0")},
                   {"uuid", text(uuid(Kind::texture, 0))},
                   {"width", size},
                   {"height", size},
                   {"uv_width", size},
                   {"uv_height", size},
                   {"source", json::png_data_url(paint_blocks(blocks).png())}});
}

std::string keyframe(std::string_view channel, std::size_t frame, const std::string& x, const std::string& y,
                     const std::string& z) {
    return object({{"channel", text(channel)},
                   {"time", number(seconds(frame), 5)},
                   {"interpolation", text("linear")},
                   {"data_points", json::array({object({{"x", x}, {"y", y}, {"z", z}})})}});
}

std::string keyframe(std::string_view channel, std::size_t frame, const vec3& value) {
    return keyframe(channel, frame, number(value.x), number(value.y), number(value.z));
}

/// Hair needs a single key: a Molang wave that reaches lower links later, and is wider in faster clips.
std::string hair_keyframe(const Clip& clip, std::size_t index) {
    const float length = seconds(clip.frames.size() - 1);
    const float sway = (skeleton()[index].name.starts_with("lock") ? 2.0F : 5.0F) / std::sqrt(length);
    const std::string delay = number(std::round(300 * (joint("ponytail_1").y - skeleton()[index].position.y)));
    const auto wave = [&](float cycles, float degrees) {
        return text("math.sin(query.anim_time * " + number(360 * cycles / length) + " - " + delay + ") * " +
                    number(degrees));
    };
    return keyframe("rotation", 0, wave(2, sway / 2), "0", wave(1, sway));
}

std::string keyframes(const Clip& clip, std::size_t index) {
    if (skeleton()[index].is_hair) {
        return json::lines({hair_keyframe(clip, index)});
    }
    std::vector<std::string> keys;
    for (std::size_t frame = 0; frame < clip.frames.size(); frame += clip.key_spacing) {
        keys.push_back(keyframe("rotation", frame,
                                local_angles(index, clip.frames[frame].rotations[index]) - local_angles(index)));
        if (index == bone("hips")) {
            keys.push_back(keyframe("position", frame, editor_position(clip.frames[frame].hips_offset)));
        }
    }
    return json::lines(keys);
}

std::string animations(const std::vector<Clip>& clips) {
    std::vector<std::string> items;
    for (const Clip& clip : clips) {
        std::vector<std::pair<std::string, std::string>> animators;
        for (std::size_t index = 0; index < skeleton().size(); ++index) {
            if (clip.turns(index)) {
                animators.emplace_back(uuid(Kind::group, index), object({{"name", text(skeleton()[index].name)},
                                                                         {"type", text("bone")},
                                                                         {"keyframes", keyframes(clip, index)}}));
            }
        }
        items.push_back(object({{"name", text(clip.name)},
                                {"uuid", text(uuid(Kind::animation, items.size()))},
                                {"loop", text(clip.loops ? "loop" : "hold")},
                                {"length", number(seconds(clip.frames.size() - 1), 5)},
                                {"snapping", std::to_string(frames_per_second)},
                                {"animators", object(animators)}}));
    }
    return json::lines(items);
}

/// What every project has, and then `contents`.
std::string project(std::string_view name, const std::vector<Block>& blocks,
                    const std::vector<std::pair<std::string, std::string>>& contents) {
    const std::string size = std::to_string(block_texture_size);
    std::vector<std::pair<std::string, std::string>> members{
        {"meta", object({{"format_version", text("5.0")}, {"model_format", text("free")}, {"box_uv", "false"}})},
        {"name", text(name)},
        {"credit", text(character_terms)},
        {"resolution", object({{"width", size}, {"height", size}})},
        {"textures", json::lines({texture(blocks)})}};
    members.insert(members.end(), contents.begin(), contents.end());
    return object(members) + '\n';
}

}  // namespace

std::string encode_bbmodel(const std::vector<Block>& blocks, const std::vector<Clip>& clips) {
    return project(character_name, blocks,
                   {{"elements", elements(blocks)},
                    {"groups", groups()},
                    {"outliner", outliner(blocks)},
                    {"animations", animations(clips)}});
}

std::string encode_rigid_bbmodel(std::string_view name, const std::vector<Block>& blocks) {
    const std::string group = text(uuid(Kind::group, 0));
    std::vector<std::string> children(blocks.size());
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        children[index] = text(uuid(Kind::cube, index));
    }
    return project(
        name, blocks,
        {{"elements", json::lines(cubes(blocks))},
         {"groups", json::lines({object({{"name", text(name)}, {"uuid", group}, {"origin", numbers(vec3{0})}})})},
         {"outliner", json::lines({object({{"uuid", group}, {"children", json::array(children)}})})}});
}

}  // namespace sample
