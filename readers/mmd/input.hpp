#pragma once

#include "readers/io/budget.hpp"
#include "readers/io/byte_cursor.hpp"
#include "readers/io/text_decoding.hpp"
#include "readers/mmd/space.hpp"
#include "readers/mmd/tally.hpp"
#include "src/floats.hpp"

#include <sinew/core/read_options.hpp>

#include <cstdint>

namespace sinew::detail::mmd {

inline constexpr const char* non_finite_cause = "a number is not finite; read as 0";
inline constexpr const char* void_rotation_cause = "a quaternion can't be normalised; read as no rotation";

/// A text of fixed size ends at its first NUL, and junk may follow that.
[[nodiscard]] inline std::string_view field_text(std::span<const std::byte> field) noexcept {
    return as_text(field).substr(0, as_text(field).find('\0'));
}

/// The three floats at `bytes` in Sinew's space. Loaded one by one, they need no copy on the stack.
[[nodiscard]] inline glm::vec3 load_mirrored(const std::byte* bytes, float scale = 1.0F) noexcept {
    const auto axis = [&](std::size_t index) { return load<float>(bytes + index * sizeof(float)) * scale; };
    return mirror(glm::vec3{axis(0), axis(1), axis(2)});
}

/// A binary MMD file being read. It hands out finite numbers and valid text only, and keeps count
/// of what it repaired and of the memory that the file's lists ask for.
class Input : public ByteCursor {
public:
    Input(std::span<const std::byte> bytes, const ReadOptions& options, Report& report);

    [[nodiscard]] Report& report() const noexcept { return report_; }
    [[nodiscard]] const Limits& limits() const noexcept { return budget_.limits(); }
    [[nodiscard]] float metres_per_unit() const noexcept { return metres_per_unit_; }

    [[nodiscard]] std::uint8_t read_byte() { return read<std::uint8_t>(); }

    /// Takes `size` bytes of floats, with 0 for each that is not finite. They last until the next call.
    [[nodiscard]] const std::byte* take_finite(std::size_t size) {
        const std::span<const std::byte> bytes = take(size);
        // Testing and loading straight from the file keeps the common case in registers.
        return are_finite(bytes) ? bytes.data() : repair_numbers(bytes);
    }

    /// The same for a float or a struct of floats.
    template <class Floats = float>
    [[nodiscard]] Floats read_finite() {
        return load<Floats>(take_finite(sizeof(Floats)));
    }

    /// A position or an offset, in Sinew's space.
    [[nodiscard]] glm::vec3 read_position() { return load_mirrored(take_finite(sizeof(glm::vec3)), metres_per_unit_); }

    /// A quaternion, in Sinew's space. One that can't be normalised becomes no rotation.
    [[nodiscard]] glm::quat read_rotation();

    /// The position and angles of a body or a joint, in Sinew's space.
    [[nodiscard]] RigidTransform read_placement() {
        return {read_position(), rotation_from_angles(read_finite<glm::vec3>())};
    }

    /// The count of a list whose records take at least `record_size` bytes in the file and
    /// `memory_size` once read. Fails if the file or the limit on memory has no room for them.
    [[nodiscard]] std::size_t read_list_size(std::size_t record_size, std::size_t memory_size, std::string_view items);

    /// Counts memory that is about to be spent, and fails if the total is past the limit.
    void claim_memory(std::uint64_t bytes);

    /// The text, counting any repair as made at the present place.
    [[nodiscard]] std::string accept(DecodedText decoded);

    /// Warns of the repairs, and of any bytes left over that are not padding.
    void finish();

private:
    /// A finite copy of the floats just taken, which lasts until the next call.
    [[gnu::cold]] const std::byte* repair_numbers(std::span<const std::byte> floats);

    Report& report_;
    Budget budget_;
    float metres_per_unit_;
    Bytes repaired_numbers_;
    Tally non_finite_{Code::invalid_number, non_finite_cause};
    Tally void_rotations_{Code::invalid_number, void_rotation_cause};
    Tally bad_text_{Code::invalid_text, "text is not valid in its encoding; U+FFFD stands for the bad bytes"};
};

}  // namespace sinew::detail::mmd
