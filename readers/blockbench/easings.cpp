#include "readers/blockbench/easings.hpp"

#include "readers/blockbench/values.hpp"

#include <array>

namespace sinew::detail::blockbench {
namespace {

using Shape = Easing::Shape;
using Direction = Easing::Direction;

struct Family {
    std::string_view name;
    Shape shape;
    float amount = 1.0F;        ///< Without an argument.
    float per_argument = 0.0F;  ///< Otherwise the amount is this times the argument. 0: it takes none.
};

constexpr float usual_overshoot = 1.70158F;

constexpr Family stairs{"step", Shape::steps, 5.0F, 1.0F};
constexpr std::array families{
    Family{"quad", Shape::power, 2.0F},
    Family{"cubic", Shape::power, 3.0F},
    Family{"quart", Shape::power, 4.0F},
    Family{"quint", Shape::power, 5.0F},
    Family{"sine", Shape::sine},
    Family{"circ", Shape::circle},
    Family{"expo", Shape::exponential},
    Family{"back", Shape::back, usual_overshoot, usual_overshoot},
    Family{"elastic", Shape::elastic, 1.0F, 1.0F},
    Family{"bounce", Shape::bounce, 0.5F, 1.0F},
};

constexpr std::array<std::pair<std::string_view, Direction>, 3> prefixes{
    {{"easein", Direction::in}, {"easeout", Direction::out}, {"easeinout", Direction::in_out}}};

Easing easing_of(const Family& family, Direction direction, json::Value arguments) {
    Easing easing{family.shape, direction, family.amount};
    const json::Value argument = arguments.is_array() && arguments.size() != 0 ? *arguments.elements() : json::Value{};
    if (!argument || family.per_argument == 0.0F) {
        return easing;
    }
    const float amount = read_number(argument, family.amount / family.per_argument) * family.per_argument;
    if (!std::isfinite(amount) || (family.shape == Shape::steps && amount < 1.0F)) {
        argument.warn(Code::invalid_number, "the easing can't take this argument; its usual one is used");
    } else {
        easing.amount = amount;
    }
    return easing;
}

std::optional<Easing> find_easing(std::string_view name, json::Value arguments) {
    if (name == stairs.name) {
        return easing_of(stairs, Direction::in, arguments);
    }
    for (const auto& [prefix, direction] : prefixes) {
        for (const Family& family : families) {
            if (name.starts_with(prefix) && name.substr(prefix.size()) == family.name) {
                return easing_of(family, direction, arguments);
            }
        }
    }
    return std::nullopt;
}

}  // namespace

void read_easing(json::Value object, Keyframe& key) {
    const auto [stated, arguments] = object.pick("easing", "easingArgs");
    const std::string name = ascii_lower(stated.get<std::string_view>());
    if (name.empty() || name == "linear" || name == "none") {
        return;
    }
    if (name == "catmullrom") {
        key.segment = Segment::catmull_rom;
    } else if (const std::optional<Easing> easing = find_easing(name, arguments)) {
        key.easing = *easing;
    } else {
        stated.warn(Code::unsupported,
                    concat("the easing ", quote(stated.as<std::string_view>()), " is unknown; it is played as linear"));
    }
}

}  // namespace sinew::detail::blockbench
