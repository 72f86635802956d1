#pragma once

#include "src/floats.hpp"
#include "src/report.hpp"

#include <sinew/core/index.hpp>
#include <sinew/core/transform.hpp>

#include <glm/ext/quaternion_geometric.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <cstddef>
#include <string_view>

namespace sinew::detail {

/// Scales a vector or quaternion to length 1, and says whether it had a length. One that is unit
/// already keeps its bits, so that building twice changes nothing.
template <class Vector>
[[nodiscard]] bool make_unit(Vector& vector) noexcept {
    const float squared = glm::dot(vector, vector);
    if (std::abs(squared - 1.0F) <= 1e-6F) {
        return true;
    }
    if (!(squared > 1e-30F) || !std::isfinite(squared)) {
        return false;
    }
    vector = vector / std::sqrt(squared);
    return true;
}

/// The checks on one item of a builder. Each fails with the item as the place.
class SINEW_API ItemCheck {
public:
    /// For something of which there is only one.
    explicit ItemCheck(std::string_view kind) : kind_(kind) {}

    /// Also checks the name's encoding.
    ItemCheck(std::string_view kind, std::size_t index, std::string_view name = {})
        : kind_(kind), index_(index), name_(name) {
        if (!name.empty()) {
            text(name, "name");
        }
    }

    [[noreturn]] void fail(Code code, std::string cause) const;

    void text(std::string_view value, std::string_view field) const;

    /// `value` must name one of the model's `count` items, which are called `items`.
    void index(std::size_t value, std::size_t count, std::string_view field, std::string_view items) const {
        if (value >= count) {
            fail_index(value, count, field, items);
        }
    }

    /// The same, but it may be none.
    template <class Tag>
    void optional_index(Index<Tag> value, std::size_t count, std::string_view field, std::string_view items) const {
        if (value.valid()) {
            index(value, count, field, items);
        }
    }

    template <class... T>
    void finite(std::string_view field, const T&... values) const {
        if (!is_finite(values...)) {
            fail(Code::invalid_number, concat(field, " is not finite"));
        }
    }

    void within(float value, float lowest, float highest, std::string_view field) const {
        if (!(value >= lowest && value <= highest)) {
            fail_range(value, lowest, highest, field);
        }
    }

    void not_negative(float value, std::string_view field) const;

    /// `value` must be one of its enumeration's, of which `last` is the last.
    template <class Enum>
    void known(Enum value, Enum last, std::string_view field) const {
        if (value > last) {
            fail(Code::invalid_number, concat(field, ' ', static_cast<unsigned>(value), " does not exist"));
        }
    }

    /// Normalises a rotation or a direction, which must have a length.
    template <class Vector>
    void unit(Vector& vector, std::string_view field) const {
        finite(field, vector);
        if (!make_unit(vector)) {
            fail(Code::invalid_number, concat(field, " has no length"));
        }
    }

private:
    static constexpr std::size_t only_item = SIZE_MAX;

    [[noreturn]] void fail_index(std::size_t value, std::size_t count, std::string_view field,
                                 std::string_view items) const;
    [[noreturn]] void fail_range(float value, float lowest, float highest, std::string_view field) const;

    std::string_view kind_;
    std::size_t index_ = only_item;
    std::string_view name_;
};

}  // namespace sinew::detail
