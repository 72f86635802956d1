#pragma once

#include "readers/mmd/input.hpp"

#include <sinew/core/index.hpp>

#include <cstdint>
#include <string>

namespace sinew::detail::mmd {

inline constexpr std::string_view pmd_signature = "Pmd";
inline constexpr std::size_t pmd_name_size = 20;

/// A PMD file, whose texts are CP932 in fields of fixed size. Indices come back unchecked.
class PmdInput : public Input {
public:
    /// Reads the signature and the version.
    PmdInput(std::span<const std::byte> bytes, const ReadOptions& options, Report& report);

    [[nodiscard]] std::string read_text(std::size_t field_size = pmd_name_size);

    [[nodiscard]] std::uint16_t read_short() { return read<std::uint16_t>(); }

    [[nodiscard]] BoneIndex read_bone() {
        const std::uint32_t value = read_short();
        return value == UINT16_MAX ? BoneIndex{} : BoneIndex{value};
    }

    /// As `Input::finish`, and warns of cut texts.
    void finish_pmd();

private:
    Cp932Decoder decoder_;
    Tally cut_texts_{Code::invalid_text, "a text is cut inside a character, which is left out"};
};

}  // namespace sinew::detail::mmd
