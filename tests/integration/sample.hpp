#pragma once

#include "tests/support/expect.hpp"

#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>

#include <string>

// The sample character, whose formats are "pmx", "glb" and "bbmodel".

namespace sinew::test {

inline std::string asset(const std::string& name) { return SINEW_SOURCE_DIR "/examples/assets/" + name; }

inline ModelPtr sample_model(const std::string& format) {
    return must(load_model(asset("sample." + format), {.strict = true}));
}

inline ClipPtr sample_clip(const std::string& format, const std::string& name) {
    for (ClipPtr& clip :
         must(load_clips(asset(format == "pmx" ? name + ".vmd" : "sample." + format), {.strict = true}))) {
        if (clip->name() == name) {
            return clip;
        }
    }
    throw std::runtime_error("the " + format + " sample has no clip named " + name);
}

inline const glm::mat4& matrix(const Instance& instance, const std::string& name) {
    const BoneIndex bone = instance.model().find_bone(name);
    if (!bone.valid()) {
        throw std::runtime_error("no bone is named " + name);
    }
    return instance.model_matrices()[bone];
}

inline glm::vec3 joint(const Instance& instance, const std::string& name) { return matrix(instance, name)[3]; }

}  // namespace sinew::test
