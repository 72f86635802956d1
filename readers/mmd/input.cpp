#include "readers/mmd/input.hpp"

#include <algorithm>
#include <cmath>

namespace sinew::detail::mmd {

Input::Input(std::span<const std::byte> bytes, const ReadOptions& options, Report& report)
    : ByteCursor(bytes),
      report_(report),
      budget_(options.limits, bytes.size()),
      metres_per_unit_(options.metres_per_unit == 0.0F ? usual_metres_per_unit : options.metres_per_unit) {
    check_limit(bytes.size(), limits().max_file_bytes, "bytes", "max_file_bytes");
    if (!std::isnormal(metres_per_unit_) || metres_per_unit_ < 0.0F) {
        fail(Code::invalid_argument, "ReadOptions::metres_per_unit",
             concat(metres_per_unit_, " is not a positive, finite number"));
    }
}

glm::quat Input::read_rotation() {
    const auto parts = read_finite<glm::vec4>();
    const std::optional<glm::quat> rotation = rotation_from_parts(parts);
    if (!rotation) {
        void_rotations_.add([&] { return place(sizeof(parts)); });
    }
    return rotation.value_or(no_rotation);
}

std::size_t Input::read_list_size(std::size_t record_size, std::size_t memory_size, std::string_view items) {
    const std::size_t count = read_count(record_size, items);
    claim_memory(std::uint64_t{count} * memory_size);
    return count;
}

void Input::claim_memory(std::uint64_t bytes) {
    budget_.claim(bytes, [this] { return place(); });
}

std::string Input::accept(DecodedText decoded) {
    if (decoded.repaired) {
        bad_text_.add([&] { return place(); });
    }
    return std::move(decoded.text);
}

void Input::finish() {
    non_finite_.warn(report_);
    void_rotations_.warn(report_);
    bad_text_.warn(report_);
    const auto left_over = rest();
    if (std::any_of(left_over.begin(), left_over.end(), [](std::byte byte) { return byte != std::byte{0}; })) {
        report_.warn(Code::malformed, concat("byte ", offset()),
                     concat(remaining(), " bytes follow the last section; ignored"));
    }
}

const std::byte* Input::repair_numbers(std::span<const std::byte> floats) {
    repaired_numbers_.assign(floats.begin(), floats.end());
    for (std::size_t at = 0; at < floats.size(); at += sizeof(float)) {
        if (!are_finite(floats.subspan(at, sizeof(float)))) {
            non_finite_.add([&] { return place(floats.size() - at); });
            std::fill_n(&repaired_numbers_[at], sizeof(float), std::byte{0});
        }
    }
    return repaired_numbers_.data();
}

}  // namespace sinew::detail::mmd
