#pragma once

/// @file
/// All that it takes to load a character, play it and skin it. Link `sinew::readers` and
/// `sinew::runtime`, `sinew::physics` to call `bullet_physics`, `sinew::assembly` for outfits, and
/// `sinew::stage` to walk about. A program that uses fewer components can include their headers alone.
///
/// These rules hold wherever a declaration doesn't say otherwise:
///
/// - **Units and space.** Metres, seconds, radians and kilograms. Right-handed with +Y up, and characters face +Z.
///   Text and paths are UTF-8.
/// - **Ownership.** A reference, span or view that goes in is not kept. One that comes out lasts until its object is
///   changed or destroyed. A `shared_ptr` that goes in is shared. An object that was moved from may only be assigned
///   to or destroyed.
/// - **Threads.** Calls that take an object as `const` may run at the same time; any other needs it to itself.
/// - **Errors.** A call that returns a `Result` never throws: a null `shared_ptr` and exhausted memory are errors too.
///   Any other call needs its `shared_ptr`s to be set and its outputs to be long enough, and throws nothing but
///   `std::bad_alloc`. A `noexcept` call that needs more room, as for more events than in any frame before, does
///   without the item if there is none. Bullet's own memory is outside these rules.
/// - **Later releases.** A program keeps compiling and working, but must be compiled again: only the C interface keeps
///   its binary form. A struct may gain fields at its end, an enum values, a function overloads or defaulted
///   parameters, and an interface functions that have a default. `sinew::detail` and the wording of messages may
///   change.

#include <sinew/assembly/wardrobe.hpp>
#include <sinew/core/capsule.hpp>
#include <sinew/core/conventions.hpp>
#include <sinew/core/format_reader.hpp>
#include <sinew/core/gpu_influences.hpp>
#include <sinew/core/model.hpp>
#include <sinew/core/repair.hpp>
#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/character.hpp>
#include <sinew/readers/definitions/outfit.hpp>
#include <sinew/readers/definitions/rig.hpp>
#include <sinew/readers/definitions/state_machine.hpp>
#include <sinew/readers/io/folder_source.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/readers/mmd/standard_skeleton.hpp>
#include <sinew/readers/outfit_sources.hpp>
#include <sinew/readers/pack.hpp>
#include <sinew/readers/textures.hpp>
#include <sinew/runtime/bake.hpp>
#include <sinew/runtime/bounds.hpp>
#include <sinew/runtime/camera.hpp>
#include <sinew/runtime/crowd.hpp>
#include <sinew/runtime/gaze.hpp>
#include <sinew/runtime/hit_shapes.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/mismatch.hpp>
#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/ragdoll.hpp>
#include <sinew/runtime/retarget.hpp>
#include <sinew/runtime/rig_solver.hpp>
#include <sinew/runtime/simd.hpp>
#include <sinew/runtime/stage/mesh_world.hpp>
#include <sinew/runtime/stage/stage.hpp>
#include <sinew/runtime/surroundings.hpp>
#include <sinew/runtime/transfer.hpp>
