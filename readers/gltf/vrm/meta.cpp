#include "readers/gltf/vrm/parts.hpp"

namespace sinew::detail::gltf::vrm {
namespace {

/// A member of `meta` that becomes a line of text.
struct Field {
    std::string_view key{};
    std::string_view label{};
    std::string_view if_absent{};  ///< What the specification then assumes.
};

constexpr auto current_terms = std::to_array<Field>({
    {"licenseUrl", "Licence"},
    {"avatarPermission", "Who may act as the avatar", "onlyAuthor"},
    {"commercialUsage", "Commercial use", "personalNonProfit"},
    {"allowExcessivelyViolentUsage", "Excessively violent use", "not allowed"},
    {"allowExcessivelySexualUsage", "Excessively sexual use", "not allowed"},
    {"allowPoliticalOrReligiousUsage", "Political or religious use", "not allowed"},
    {"allowAntisocialOrHateUsage", "Antisocial or hateful use", "not allowed"},
    {"creditNotation", "Credit", "required"},
    {"allowRedistribution", "Redistribution", "not allowed"},
    {"modification", "Modification", "prohibited"},
    {"otherLicenseUrl", "Other licence"},
    {"thirdPartyLicenses", "Third-party licences"},
    {"copyrightInformation", "Copyright"},
});

constexpr auto legacy_terms = std::to_array<Field>({
    {"licenseName", "Licence"},
    {"otherLicenseUrl", "Other licence"},
    {"allowedUserName", "Who may act as the avatar"},
    {"commercialUssageName", "Commercial use"},
    {"violentUssageName", "Violent use"},
    {"sexualUssageName", "Sexual use"},
    {"otherPermissionUrl", "Other permissions"},
});

constexpr auto credits = std::to_array<Field>({
    {"authors", "Authors"},
    {"author", "Author"},
    {"contactInformation", "Contact"},
    {"references", "References"},
    {"reference", "Reference"},
});

/// A string, number or truth value as JSON has it, without quotes. Empty for anything else.
std::string plain_text(json::Value value) {
    if (value.is_bool()) {
        return value.as<bool>() ? "true" : "false";
    }
    return value.is_number() ? number_text(value.as<double>()) : value.try_as<std::string>().value_or("");
}

/// The elements of a list, or else the value alone.
std::vector<std::string> texts_of(json::Value value) {
    if (!value.is_array()) {
        return {plain_text(value)};
    }
    std::vector<std::string> texts;
    for (const json::Value element : value.elements()) {
        texts.push_back(plain_text(element));
    }
    return texts;
}

void append(std::string& text, std::string_view separator, std::string_view part) {
    text += concat(text.empty() || part.empty() ? "" : separator, part);
}

std::string in_words(json::Value value, const Field& field) {
    if (value.is_bool()) {
        return value.as<bool>() ? "allowed" : "not allowed";
    }
    std::string words;
    for (const std::string& text : texts_of(value)) {
        append(words, ", ", text);
    }
    return words.empty() ? std::string{field.if_absent} : words;
}

std::string describe(json::Value meta, std::span<const Field> fields) {
    std::string lines;
    for (const Field& field : fields) {
        if (const std::string words = in_words(meta[field.key], field); !words.empty()) {
            append(lines, "\n", concat(field.label, ": ", words));
        }
    }
    return lines;
}

}  // namespace

void read_meta(json::Value meta, Version version, Budget& budget, Metadata& metadata) {
    const bool is_legacy = version == Version::legacy;
    if (!meta) {
        meta.warn(Code::malformed, "the avatar doesn't state its licence");
        return;
    }
    if (std::string name = plain_text(meta[is_legacy ? "title" : "name"]); !name.empty()) {
        metadata.name = std::move(name);
    }
    metadata.credits = describe(meta, credits);
    std::string terms = is_legacy ? describe(meta, legacy_terms) : describe(meta, current_terms);
    append(terms, "\n", metadata.terms);
    metadata.terms = std::move(terms);

    constexpr std::size_t longest_key = 256;  // Each element of a list repeats its key.
    for (const auto [key, value] : meta.members()) {
        if (value.is_object() || key.size() > longest_key) {
            continue;
        }
        budget.claim_bytes(value.size() * (2 * sizeof(Record) + key.size()), value);
        for (std::string& text : texts_of(value)) {
            Record& record = metadata.records.emplace_back();
            record.key = concat("vrm.", key);
            record.value = std::move(text);
        }
    }
}

}  // namespace sinew::detail::gltf::vrm
