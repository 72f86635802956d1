#pragma once

#include "readers/definitions/rig_draft.hpp"

// Each reads some keys of a rig file's top level into the draft.

namespace sinew::detail::definitions {

/// "bones" and "roles". It comes first, as all else may name them.
void add_bones(Value root, RigDraft& draft);

/// "inheritances", "fixed_axes", "constraints", "pins" and "gaze".
void add_bone_rules(Value root, RigDraft& draft);

/// "ik_chains", "closures" and "foot_placement".
void add_ik(Value root, RigDraft& draft);

/// "colliders", "springs", "bodies", "joints" and "physics".
void add_physics(Value root, RigDraft& draft);

[[nodiscard]] inline Turn read_turn(Value layer, Value after_physics) {
    Turn turn;
    read_optional(layer, turn.layer);
    read_optional(after_physics, turn.after_physics);
    return turn;
}

}  // namespace sinew::detail::definitions
