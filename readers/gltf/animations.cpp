#include "readers/gltf/animations.hpp"

#include <algorithm>

namespace sinew::detail::gltf {
namespace {

/// One of the values of a channel's `path`.
struct Path {
    std::string_view name{};
    Property property = Property::translation;
    Shape shape{};
};

constexpr std::array<Path, 4> paths{{{"translation", Property::translation, shapes::vec3},
                                     {"rotation", Property::rotation, shapes::vec4},
                                     {"scale", Property::scale, shapes::vec3},
                                     {"weights", Property::morph, shapes::scalar}}};

Interpolation read_interpolation(json::Value source) {
    const auto name = source.get<std::string_view>("LINEAR");
    if (name == "STEP" || name == "CUBICSPLINE") {
        return name == "STEP" ? Interpolation::step : Interpolation::cubic;
    }
    if (name != "LINEAR") {
        source.warn(Code::unsupported, concat(quote(name), " is not an interpolation; LINEAR is used"));
    }
    return Interpolation::linear;
}

/// A sampler's members, picked once, as any number of channels may share it.
struct SamplerSource {
    json::Value sampler{};
    json::Value input{};
    json::Value output{};
    Interpolation interpolation = Interpolation::linear;
};

class ChannelPlanner {
public:
    ChannelPlanner(json::Value animation, const AnimationTargets& targets, Accessors& accessors, Budget& budget)
        : targets_(targets), accessors_(accessors), budget_(budget), samplers_(animation, "samplers") {
        sources_.reserve(samplers_.size());
        for (std::size_t index = 0; index < samplers_.size(); ++index) {
            const auto [input, output, interpolation] = samplers_[index].pick("input", "output", "interpolation");
            sources_.push_back({samplers_[index], input, output, read_interpolation(interpolation)});
        }
    }

    /// Nothing, with a warning, for a channel that can't be played.
    [[nodiscard]] std::optional<PlannedChannel> plan(json::Value channel) const {
        const auto [sampler, target] = channel.pick("sampler", "target");
        const auto [node_reference, path_name] = target.pick("node", "path");
        const auto name = path_name.as<std::string_view>();
        const auto path = std::ranges::find(paths, name, &Path::name);
        if (path == paths.end()) {
            return leave_out(channel, Code::unsupported, concat("its path is ", quote(name)));
        }
        if (!node_reference) {
            return leave_out(channel, Code::unsupported, "it names no node");
        }
        const std::optional<std::uint32_t> node = targets_.nodes.find(node_reference);
        if (!node) {
            return std::nullopt;
        }
        if (!targets_.scene.bone_of_node[*node].valid()) {
            return leave_out(channel, Code::unmatched_channel, concat("node ", *node, " is not in the default scene"));
        }
        const std::size_t curves = path->property == Property::morph ? targets_.morphs_of_node[*node].count : 1;
        if (curves == 0) {
            return leave_out(channel, Code::unmatched_channel, concat("node ", *node, " has no morph targets"));
        }
        const PlannedChannel planned{read_sampler(sources_[samplers_.require(sampler)], *path, curves), path->property,
                                     *node};
        if (planned.keys.key_count == 0) {
            return leave_out(channel, Code::invalid_keys, "its sampler has no usable keys");
        }
        budget_.claim_bytes(bytes_of(planned, curves), channel);
        return planned;
    }

private:
    static std::nullopt_t leave_out(json::Value channel, Code code, std::string_view reason) {
        channel.warn(code, concat("the channel is left out, as ", reason));
        return std::nullopt;
    }

    [[nodiscard]] SamplerKeys read_sampler(const SamplerSource& source, const Path& path, std::size_t curves) const {
        const auto& [sampler, input, output, interpolation] = source;
        SamplerKeys keys{.times = &accessors_.get(input, shapes::scalar),
                         .values = &accessors_.get(output, path.shape),
                         .interpolation = interpolation,
                         .source = sampler};
        keys.key_count = keys.times->size();
        const std::size_t per_key = curves * values_per_key(keys.interpolation);
        if (keys.values->size() != keys.key_count * per_key) {
            // Weights for some other number of targets can't be told apart.
            const std::size_t usable =
                path.property == Property::morph ? 0 : std::min(keys.key_count, keys.values->size() / per_key);
            sampler.warn(Code::invalid_size,
                         concat(keys.key_count, " keys need ", keys.key_count * per_key, " outputs, but there are ",
                                keys.values->size(), "; ", usable, " keys are kept"));
            keys.key_count = usable;
        }
        return keys;
    }

    [[nodiscard]] std::uint64_t bytes_of(const PlannedChannel& channel, std::uint64_t curves) const {
        const SamplerKeys& keys = channel.keys;
        // A small channel's lists take as much again in the heap's own records.
        std::uint64_t bytes = curves * (2 * sizeof(Channel) + keys.times->size() * sizeof(float)) +
                              keys.values->size() * keys.values->width() * sizeof(float);
        if (channel.property != Property::morph) {
            return bytes + targets_.scene.bones[targets_.scene.bone_of_node[channel.node]].name.size();
        }
        for (const Morph& morph :
             std::span{targets_.morphs}.subspan(targets_.morphs_of_node[channel.node].first, curves)) {
            bytes += morph.name.size();
        }
        return bytes;
    }

    const AnimationTargets& targets_;
    Accessors& accessors_;
    Budget& budget_;
    Table samplers_;
    std::vector<SamplerSource> sources_;
};

void add_channel(ClipBuilder& clip, const std::string& name, std::uint32_t index, Property property, Curve curve) {
    Channel& channel = clip.channels.emplace_back();
    channel.target.name = name;
    channel.target.index = index;
    channel.property = property;
    channel.source = std::move(curve);
}

void add_bone_channel(ClipBuilder& clip, const PlannedChannel& planned, const Scene& scene) {
    Curve curve = read_curve(planned.keys, component_count(planned.property));
    if (planned.property == Property::rotation) {
        repair_rotations(curve, planned.keys.source);
    }
    const BoneIndex bone = scene.bone_of_node[planned.node];
    add_channel(clip, scene.bones[bone].name, bone.value(), planned.property, std::move(curve));
}

void add_morph_channels(ClipBuilder& clip, const PlannedChannel& planned, const AnimationTargets& targets) {
    const MorphRange range = targets.morphs_of_node[planned.node];
    const Curve weights = read_curve(planned.keys, range.count);
    for (std::uint32_t target = 0; target < range.count; ++target) {
        const std::uint32_t morph = range.first + target;
        add_channel(clip, targets.morphs[morph].name, morph, Property::morph,
                    curve_of_target(weights, target, range.count));
    }
}

}  // namespace

std::vector<ClipPlan> plan_clips(json::Value animations, std::string_view stem, const AnimationTargets& targets,
                                 Accessors& accessors, Budget& budget) {
    std::vector<ClipPlan> plans;
    for (const json::Value animation : animations.elements()) {
        const auto [name, channels] = animation.pick("name", "channels");
        ClipPlan plan{.name = name.get<std::string>()};
        if (plan.name.empty()) {
            plan.name = animations.size() == 1 ? std::string{stem} : numbered_name(stem, plans.size());
        }
        budget.claim_bytes(sizeof(ClipPlan) + sizeof(Clip) + plan.name.size(), animation);
        const ChannelPlanner planner{animation, targets, accessors, budget};
        plan.channels.reserve(channels.size());
        for (const json::Value channel : channels.elements()) {
            if (const std::optional<PlannedChannel> planned = planner.plan(channel)) {
                plan.channels.push_back(*planned);
            }
        }
        plans.push_back(std::move(plan));
    }
    return plans;
}

ClipBuilder read_clip(const ClipPlan& plan, const AnimationTargets& targets) {
    ClipBuilder clip{.name = plan.name};
    clip.channels.reserve(plan.channels.size());
    for (const PlannedChannel& channel : plan.channels) {
        if (channel.property == Property::morph) {
            add_morph_channels(clip, channel, targets);
        } else {
            add_bone_channel(clip, channel, targets.scene);
        }
    }
    return clip;
}

}  // namespace sinew::detail::gltf
