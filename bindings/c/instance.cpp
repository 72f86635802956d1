// An instance's life, and its place in the world.

#include "bindings/c/instance.hpp"

#include <sinew/runtime/physics/bullet.hpp>
#include <sinew/runtime/transfer.hpp>

#include <cmath>

namespace sinew::c {
namespace {

sinew_instance_options default_instance_options() noexcept {
    sinew_instance_options options{};
    options.springs = 1;
    options.conventions = to_c(Conventions{});
    return options;
}

const PhysicsEngine* require_physics() {
#if SINEW_HAS_PHYSICS
    return bullet_physics();
#else
    fail(Code::unsupported, "physics", "this Sinew was built without Bullet");
#endif
}

Instance& unless_in_crowd(sinew_instance* instance) {
    auto& held = open(instance);
    if (held.crowd != nullptr) {
        fail(Code::invalid_argument, "instance", "it is in a crowd, which updates it");
    }
    return held.get();
}

/// None unless its place is finite and its normal has a direction.
std::optional<GroundPoint> ground_of(const sinew_ground& ground) noexcept {
    const glm::dvec3 place{ground.position.x, ground.position.y, ground.position.z};
    const glm::dvec3 normal{ground.normal.x, ground.normal.y, ground.normal.z};
    const double length = glm::length(normal);
    if (!std::isfinite(place.x + place.y + place.z + length) || length == 0.0) {
        return std::nullopt;
    }
    return GroundPoint{place, normal / length};
}

}  // namespace

std::pmr::memory_resource* HostMemory::adopt(const sinew_allocator& allocator) {
    if ((allocator.allocate == nullptr) != (allocator.deallocate == nullptr)) {
        fail(Code::invalid_argument, "allocator", "it needs both `allocate` and `deallocate`, or neither");
    }
    allocator_ = allocator;
    return allocator.allocate != nullptr ? this : nullptr;
}

// The host is never asked for 0 bytes, for which null would be a fair answer.

void* HostMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
    void* const memory = allocator_.allocate(allocator_.user, std::max<std::size_t>(bytes, 1), alignment);
    return memory != nullptr ? memory : throw std::bad_alloc{};
}

void HostMemory::do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) {
    allocator_.deallocate(allocator_.user, memory, std::max<std::size_t>(bytes, 1), alignment);
}

std::optional<GroundPoint> HostTerrain::find_ground(const glm::dvec3& from, double depth) const noexcept {
    const sinew_dvec3 start = to_c(from);
    sinew_ground found{};
    return find_(user_, &start, depth, &found) != 0 ? ground_of(found) : std::nullopt;
}

}  // namespace sinew::c

using namespace sinew;
using namespace sinew::c;

sinew_status sinew_conventions_preset(int32_t preset, sinew_conventions* conventions, sinew_report* report) {
    return call(report, [&] {
        const std::array presets{HostSpace{}, HostSpace::unity(), HostSpace::unreal(), HostSpace::godot(),
                                 HostSpace::three_js()};
        required(conventions, "conventions") = to_c(meaning_of(preset, presets, "preset").conventions());
    });
}

sinew_status sinew_instance_options_init(sinew_instance_options* options, uint32_t size) {
    return init_options(options, size, default_instance_options());
}

sinew_status sinew_instance_create(const sinew_model* model, const sinew_instance_options* options,
                                   sinew_instance** instance, sinew_report* report) {
    return call(report, [&] {
        NewHandle made{instance, "instance"};
        const sinew_instance_options given = read_struct(options, default_instance_options(), "options");
        made->options = {.physics = given.physics != 0 ? require_physics() : nullptr,
                         .memory = made->memory.adopt(given.allocator),
                         .springs = given.springs != 0,
                         .space = from_c(given.conventions)};
        made->alone.emplace(open(model).model, made->options);
        made.deliver();
    });
}

sinew_status sinew_instance_set_model(sinew_instance* instance, const sinew_model* model, sinew_report* report) {
    return call(report, [&](Report& warnings) {
        auto& held = open(instance);
        if (&model_of(model) != &held.get().model()) {
            Instance heir{open(model).model, held.options};
            warnings.take(transfer_state(held.get(), heir));
            held.replace(std::move(heir));
        }
    });
}

sinew_status sinew_instance_update(sinew_instance* instance, double seconds, sinew_report* report) {
    return call(report, [&] { unless_in_crowd(instance).update(usable_duration(seconds, "seconds")); });
}

sinew_status sinew_instance_advance(sinew_instance* instance, double seconds, sinew_report* report) {
    return call(report, [&] { unless_in_crowd(instance).advance(usable_duration(seconds, "seconds")); });
}

sinew_status sinew_instance_evaluate(sinew_instance* instance, sinew_report* report) {
    return call(report, [&] { unless_in_crowd(instance).evaluate(); });
}

sinew_status sinew_instance_skip_detail(sinew_instance* instance, uint32_t skipped, sinew_report* report) {
    return call(report, [&] {
        check_flags(skipped, SINEW_DETAIL_IK | SINEW_DETAIL_PHYSICS | SINEW_DETAIL_MORPHS, "skipped");
        instance_of(instance).set_detail({.ik = (skipped & SINEW_DETAIL_IK) == 0,
                                          .physics = (skipped & SINEW_DETAIL_PHYSICS) == 0,
                                          .morphs = (skipped & SINEW_DETAIL_MORPHS) == 0});
    });
}

sinew_status sinew_instance_set_placement(sinew_instance* instance, const sinew_placement* placement,
                                          sinew_bool teleport, sinew_report* report) {
    return call(report, [&] {
        Instance& own = instance_of(instance);
        const sinew_placement& given = required(placement, "placement");
        const Placement checked{usable_place(given.position, "position"), from_c(given.rotation, "rotation"),
                                finite_float(given.scale, "scale")};
        teleport != 0 ? own.teleport(checked) : own.set_placement(checked);
    });
}

sinew_status sinew_instance_get_placement(const sinew_instance* instance, sinew_placement* placement,
                                          sinew_report* report) {
    return call(report, [&] { required(placement, "placement") = to_c(instance_of(instance).placement()); });
}

sinew_status sinew_instance_shift_origin(sinew_instance* instance, const sinew_dvec3* shift, sinew_report* report) {
    return call(report, [&] { instance_of(instance).shift_origin(usable_place(required(shift, "shift"), "shift")); });
}

sinew_status sinew_instance_ride(sinew_instance* instance, sinew_instance* carrier, uint32_t anchor,
                                 sinew_report* report) {
    return call(report, [&](Report& warnings) {
        Instance& rider = instance_of(instance);
        if (carrier == nullptr) {
            rider.dismount();
        } else {
            warnings.take(rider.ride(open(carrier, "carrier").get(), AnchorIndex{anchor}));
        }
    });
}

sinew_status sinew_instance_set_root_motion(sinew_instance* instance, uint32_t bone, uint32_t parts,
                                            sinew_report* report) {
    return call(report, [&] {
        Instance& own = instance_of(instance);
        check_flags(parts, SINEW_ROOT_HORIZONTAL | SINEW_ROOT_VERTICAL | SINEW_ROOT_YAW, "parts");
        own.animator().set_root_motion(
            {.bone = bone != SINEW_NONE ? item_in<BoneIndex>(own, SINEW_ITEM_BONE, bone) : BoneIndex{},
             .horizontal = (parts & SINEW_ROOT_HORIZONTAL) != 0,
             .vertical = (parts & SINEW_ROOT_VERTICAL) != 0,
             .yaw = (parts & SINEW_ROOT_YAW) != 0});
    });
}

sinew_status sinew_instance_get_root_motion(const sinew_instance* instance, sinew_root_motion* motion,
                                            sinew_report* report) {
    return call(report, [&] {
        const Instance& own = instance_of(instance);
        const RootMotion travel = own.root_motion();
        write_struct(motion, "motion",
                     {.size = 0,
                      .translation = to_c(travel.translation),
                      .rotation = to_c(moved_by({}, travel, own.space()).rotation),
                      .moved = to_c(moved_by(own.placement(), travel, own.space()))});
    });
}

sinew_status sinew_instance_set_surroundings(sinew_instance* instance, const sinew_surroundings* surroundings,
                                             sinew_report* report) {
    return call(report, [&] {
        auto& held = open(instance);
        const sinew_surroundings given = read_struct(surroundings, {}, "surroundings");
        Surroundings checked{.wind = from_c(given.wind, "wind"),
                             .ground = given.ground != nullptr ? ground_of(*given.ground) : std::nullopt,
                             .terrain = given.find_ground != nullptr ? &held.terrain : nullptr};
        if (given.ground != nullptr && !checked.ground) {
            fail(Code::invalid_number, "ground", "its numbers must be finite, and its normal not zero");
        }
        if (given.gravity != nullptr) {
            checked.gravity = from_c(*given.gravity, "gravity");
        }
        held.terrain = HostTerrain{given};
        held.surroundings = checked;
        held.get().rig_solver().set_surroundings(surroundings != nullptr ? &held.surroundings : nullptr);
    });
}
