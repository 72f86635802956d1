#pragma once

#include "tests/support/expect.hpp"
#include "tests/support/mmd_writers.hpp"

#include <sinew/readers/mmd/pmd.hpp>
#include <sinew/readers/mmd/pmx.hpp>
#include <sinew/readers/mmd/vmd.hpp>
#include <sinew/readers/mmd/vpd.hpp>

namespace sinew::test {

inline Result<ModelPtr> read(const Pmx& pmx, const ReadOptions& options = {}) {
    return read_pmx(bytes_of(pmx.bytes()), options);
}

inline Result<ClipPtr> read(const Vmd& vmd, const ReadOptions& options = {}) {
    return read_vmd(bytes_of(vmd.bytes()), options);
}

using Floats = std::vector<float>;

inline const Channel* find_channel(const Clip& clip, std::string_view name, Property property) {
    for (const Channel& channel : clip.channels()) {
        if (channel.target.name == name && channel.property == property) {
            return &channel;
        }
    }
    return nullptr;
}

inline const Curve& curve_of(const Clip& clip, std::string_view name, Property property) {
    const Channel* channel = find_channel(clip, name, property);
    if (channel == nullptr) {
        throw std::runtime_error("no channel for " + std::string{name});
    }
    return std::get<Curve>(channel->source);
}

/// Where the builder put the file's vertex.
inline VertexIndex vertex_of(const Model& model, VertexIndex source) {
    const std::vector<VertexIndex>& sources = model.mesh().vertices.source_indices;
    return static_cast<VertexIndex>(std::find(sources.begin(), sources.end(), source) - sources.begin());
}

using Weights = std::vector<std::pair<std::uint32_t, float>>;

/// The bones and weights of the file's vertex, in the model's order.
inline Weights weights_of(const Model& model, VertexIndex source) {
    Weights weights;
    for (const Influence& influence : model.mesh().vertices.influences[vertex_of(model, source)]) {
        weights.emplace_back(model.palette()[influence.entry].bone.value(), influence.weight);
    }
    return weights;
}

}  // namespace sinew::test
