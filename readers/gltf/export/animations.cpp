#include "readers/gltf/export/animations.hpp"

#include "readers/gltf/export/tracks.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace sinew::detail::gltf_export {
namespace {

/// Null for a property that glTF can't animate.
const char* path_of(Property property) {
    switch (property) {
        case Property::translation: return "translation";
        case Property::rotation: return "rotation";
        case Property::scale: return "scale";
        case Property::morph: return "weights";
        default: return nullptr;
    }
}

const char* name_of(Interpolation interpolation) {
    switch (interpolation) {
        case Interpolation::step: return "STEP";
        case Interpolation::cubic: return "CUBICSPLINE";
        default: return "LINEAR";
    }
}

/// Finds the bones or morphs that channels name.
template <class Item>
class Targets {
public:
    explicit Targets(const std::vector<Item>& items) : items_(items) {}

    /// The item at the target's index, or else all those of its name.
    [[nodiscard]] std::span<const std::uint32_t> find(const Target& target) {
        if (target.index && *target.index < items_.size() && items_[*target.index].name == target.name) {
            return {&*target.index, 1};
        }
        if (by_name_.empty()) {
            for (std::uint32_t index = 0; index < items_.size(); ++index) {
                by_name_[items_[index].name].push_back(index);
            }
        }
        const auto found = by_name_.find(target.name);
        return found != by_name_.end() ? found->second : std::span<const std::uint32_t>{};
    }

private:
    const std::vector<Item>& items_;
    std::unordered_map<std::string_view, std::vector<std::uint32_t>> by_name_;
};

/// Why a channel can't be written, whatever its target. Empty if it can.
std::string_view obstacle_to(const Channel& channel) {
    switch (channel.property) {
        case Property::section_visibility:
        case Property::visibility: return "channels that hide sections or the model are left out";
        case Property::material_frame: return "channels that choose a material's frame are left out";
        case Property::number: return "channels of named numbers are left out";
        default: break;
    }
    const Curve* const curve = std::get_if<Curve>(&channel.source);
    const bool is_plain = path_of(channel.property) != nullptr && curve != nullptr &&
                          curve->interpolation != Interpolation::eased &&
                          (channel.basis == Basis::absolute || channel.property == Property::morph);
    return is_plain ? "" : "channels that aren't plain, absolute keys are left out; bake the clip first";
}

/// The curves of one clip, by what they animate. Of two for the same thing, the later wins.
struct BoundCurves {
    std::map<std::pair<std::size_t, Property>, const Curve*> of_bones{};
    std::map<std::size_t, const Curve*> of_morphs{};
};

class AnimationWriter {
public:
    AnimationWriter(Document& document, const Model& model, std::span<const MorphedNode> morphed_nodes, Losses& losses)
        : document_(document),
          bones_(model.skeleton().bones()),
          morphs_(model.morphs()),
          morphed_nodes_(morphed_nodes),
          losses_(losses) {}

    void add_clip(const Clip& clip, const std::string& place) {
        if (document_.nodes.empty()) {
            losses_.note(place, "clips are left out, as the model has nothing to move");
            return;
        }
        document_.animations.emplace_back().name = clip.name();
        const bool has_end = clip.duration() > 0.0F;
        extent_ = {has_end ? clip.duration() : std::numeric_limits<float>::max(), has_end};

        BoundCurves curves;
        for (const Channel& channel : clip.channels()) {
            bind(channel, concat(place, ", channel ", quote(channel.target.name)), curves);
        }
        for (const auto& [target, curve] : curves.of_bones) {
            add_channel(static_cast<int>(target.first), target.second, {&curve, 1});
        }
        for (const MorphedNode& node : morphed_nodes_) {
            add_weights(node, curves);
        }
        if (document_.animations.back().channels.empty()) {
            add_stillness();
        }
    }

private:
    void bind(const Channel& channel, std::string place, BoundCurves& curves) {
        if (const std::string_view obstacle = obstacle_to(channel); !obstacle.empty()) {
            losses_.note(std::move(place), obstacle);
            return;
        }
        const Curve* const curve = &std::get<Curve>(channel.source);
        const bool is_morph = channel.property == Property::morph;
        const std::span<const std::uint32_t> targets =
            is_morph ? morphs_.find(channel.target) : bones_.find(channel.target);
        if (targets.empty()) {
            losses_.note(std::move(place), "channels that name nothing in the model are left out",
                         Code::unmatched_channel);
        } else if (is_morph) {
            document_.spend(targets.size() * sizeof(BoundCurves));
            for (const std::size_t morph : targets) {
                curves.of_morphs[morph] = curve;
            }
        } else {
            curves.of_bones[{targets.front(), channel.property}] = curve;
        }
    }

    /// One channel sets all the weights of a mesh, so those that the clip leaves alone get their defaults.
    void add_weights(const MorphedNode& node, const BoundCurves& curves) {
        document_.spend(std::span{node.morphs}.size_bytes());
        if (std::ranges::none_of(node.morphs, [&](MorphIndex morph) { return curves.of_morphs.contains(morph); })) {
            return;
        }
        std::vector<Curve> defaults(node.morphs.size());
        std::vector<const Curve*> weights;
        for (std::size_t target = 0; target < node.morphs.size(); ++target) {
            defaults[target] = {Interpolation::step, {0.0F}, {node.default_weights[target]}};
            const auto found = curves.of_morphs.find(node.morphs[target]);
            weights.push_back(found != curves.of_morphs.end() ? found->second : &defaults[target]);
        }
        add_channel(node.node, Property::morph, weights);
    }

    /// An animation must have a channel, so one that moves nothing holds a node where it is.
    void add_stillness() {
        Curve rest{Interpolation::step, {0.0F}};
        for (const double number : document_.nodes.front().translation) {
            rest.values.push_back(static_cast<float>(number));
        }
        add_channel(0, Property::translation, std::array{&std::as_const(rest)});
    }

    void add_channel(int node, Property property, std::span<const Curve* const> curves) {
        const Curve track = make_track(curves, property, extent_, document_);
        extent_.reaches_end = false;  // One track is enough to give the length.
        tinygltf::AnimationSampler sampler;
        sampler.interpolation = name_of(track.interpolation);
        sampler.input = add_times(track.times);
        sampler.output = property == Property::morph
                             ? document_.add_mostly_zeros(track.values, 1, Use::keys)
                             : document_.add_floats(track.values, component_count(property), Use::keys);
        tinygltf::Animation& animation = document_.animations.back();
        tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
        channel.sampler = append(animation.samplers, std::move(sampler));
        channel.target_node = node;
        channel.target_path = path_of(property);
    }

    int add_times(const std::vector<float>& times) {
        const auto [entry, is_new] = accessor_of_times_.try_emplace(times);
        if (is_new) {
            entry->second = document_.add_floats(times, 1, Use::keys);
            document_.bound_last_accessor(times, 1);
        }
        return entry->second;
    }

    Document& document_;
    Targets<Bone> bones_;
    Targets<Morph> morphs_;
    std::span<const MorphedNode> morphed_nodes_;
    Losses& losses_;
    Extent extent_;  // For the next track.
    std::map<std::vector<float>, int> accessor_of_times_;
};

void note_unwritten(const Clip& clip, const std::string& place, Losses& losses) {
    if (!clip.events().empty()) {
        losses.note(place, "events are left out");
    }
    if (clip.camera()) {
        losses.note(place, "camera tracks are left out");
    }
    if (clip.playback() != Playback::hold || clip.is_additive()) {
        losses.note(place, "whether a clip loops, lets go or adds to others is left to the player");
    }
}

}  // namespace

void add_animations(Document& document, const Model& model, std::span<const ClipPtr> clips,
                    std::span<const MorphedNode> morphed_nodes, Losses& losses) {
    AnimationWriter writer{document, model, morphed_nodes, losses};
    for (std::size_t index = 0; index < clips.size(); ++index) {
        if (!clips[index]) {
            fail(Code::invalid_argument, item_place("clip", index), "it is null");
        }
        const std::string place = item_place("clip", index, clips[index]->name());
        writer.add_clip(*clips[index], place);
        note_unwritten(*clips[index], place, losses);
    }
}

}  // namespace sinew::detail::gltf_export
