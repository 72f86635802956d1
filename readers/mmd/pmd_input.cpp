#include "readers/mmd/pmd_input.hpp"

namespace sinew::detail::mmd {

PmdInput::PmdInput(std::span<const std::byte> bytes, const ReadOptions& options, Report& report)
    : Input(bytes, options, report) {
    if (!as_text(rest()).starts_with(pmd_signature)) {
        fail(Code::unknown_format, place(), concat("this is not a PMD file, which starts with ", quote(pmd_signature)));
    }
    take(pmd_signature.size());
    if (const auto version = read<float>(); version != 1.0F) {
        reject(sizeof(version), Code::unsupported, concat("PMD version ", version, "; Sinew reads 1.0"));
    }
}

std::string PmdInput::read_text(std::size_t field_size) {
    DecodedText decoded = decoder_.decode(field_text(take(field_size)));
    if (decoded.cut) {
        cut_texts_.add([&] { return place(field_size); });
    }
    return accept(std::move(decoded));
}

void PmdInput::finish_pmd() {
    cut_texts_.warn(report());
    finish();
}

}  // namespace sinew::detail::mmd
