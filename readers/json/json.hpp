#pragma once

#include "readers/io/budget.hpp"
#include "readers/json/tape.hpp"
#include "src/report.hpp"

#include <sinew/core/limits.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <memory>
#include <optional>
#include <span>

// JSON for readers, with failures and warnings that name the place:
//
//     const json::Document document{bytes, report, options.limits};
//     for (const json::Value node : document.root()["nodes"].elements()) {
//         const auto [name, origin, parent] = node.pick("name", "origin", "parent");
//         add(name.as<std::string>(), origin.get(glm::vec3{0.0F}), parent.try_as<int>());
//     }

namespace sinew::detail::json {

/// What a value can be read as: bool, any integer or floating type, std::string, std::string_view
/// (valid as long as the document), and a glm vector or std::array of those, from an array of just
/// that length. An integer may be written `20.0`; a number must fit its type.
template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::same_as<T, std::string> || std::same_as<T, std::string_view>;

/// The length of a glm vector or std::array.
template <class T>
inline constexpr std::size_t list_length = sizeof(T) / sizeof(typename T::value_type);

class Document;
struct Member;
template <class Item>
class Range;

/// A cheap handle to part of a Document, or to a member that isn't there. It converts to false if
/// absent or null. An absent value has absent members and no elements, so lookups can be chained.
class SINEW_API Value {
public:
    /// Absent, and of no document.
    Value() noexcept = default;

    explicit operator bool() const noexcept { return tag_ != Tag::absent && tag_ != Tag::null; }
    [[nodiscard]] bool is_absent() const noexcept { return tag_ == Tag::absent; }
    [[nodiscard]] bool is_object() const noexcept { return tag_ == Tag::object; }
    [[nodiscard]] bool is_array() const noexcept { return tag_ == Tag::array; }
    [[nodiscard]] bool is_string() const noexcept { return tag_ == Tag::string; }
    [[nodiscard]] bool is_bool() const noexcept { return tag_ == Tag::yes || tag_ == Tag::no; }
    [[nodiscard]] bool is_number() const noexcept { return json::is_number(tag_); }

    /// The value, or nothing if it is absent or no T. Never complains.
    template <class T>
    [[nodiscard]] std::optional<T> try_as() const;

    /// The value. Fails if it is absent or no T.
    template <class T>
    [[nodiscard]] T as() const;

    /// The value, or `fallback` if it is absent or null. One that is no T gives `fallback` and a warning.
    template <class T>
    [[nodiscard]] T get(T fallback = T{}) const;

    /// Members by key, in one walk of the object. Of repeated keys the last counts, as in JavaScript.
    /// Fails if this is present and no object. An absent result refers to its key, for messages.
    template <class... Keys>
    [[nodiscard]] std::array<Value, sizeof...(Keys)> pick(const Keys&... keys) const;
    [[nodiscard]] Value operator[](std::string_view key) const;

    /// For range-for. Each fails if this is present and of another kind.
    [[nodiscard]] Range<Value> elements() const;
    [[nodiscard]] Range<Member> members() const;

    /// How many elements or members; 0 for anything else.
    [[nodiscard]] std::size_t size() const noexcept;

    /// Such as `nodes[3].name`. It is found by a search, so ask only for a message.
    [[nodiscard]] std::string path() const;

    [[noreturn]] void fail(Code code, std::string cause) const;
    void warn(Code code, std::string cause) const;

private:
    friend class Document;
    template <class Item>
    friend class Range;

    Value(const Document* document, const Word* word) noexcept : document_(document), word_(word), tag_(tag_of(word)) {}

    [[nodiscard]] Value absent_member(std::string_view key) const noexcept;
    [[nodiscard]] std::string_view text() const noexcept;
    void claim_walk() const;
    template <class Item>
    [[nodiscard]] Range<Item> children(Tag container, std::string_view expected) const;
    template <class T>
    [[nodiscard]] static std::string expectation();
    [[nodiscard]] std::string mismatch(std::string_view expected) const;

    const Document* document_ = nullptr;
    const Word* word_ = nullptr;  // If absent, the nearest ancestor that exists.
    std::string_view missing_key_;
    Tag tag_ = Tag::absent;
};

struct Member {
    std::string_view key{};
    Value value{};
};

/// Parsed JSON. It keeps no pointer into the text, and must not outlive `report`.
class SINEW_API Document {
public:
    /// Skips a byte order mark, comments, and a comma before a closing bracket. Replaces bytes that aren't UTF-8,
    /// with a warning. Fails with the line and column of a syntax error, or past the limits.
    /// If 64 or more `bytes_after` the text may be read, it isn't copied.
    Document(std::span<const std::byte> bytes, Report& report, const Limits& limits = {}, std::size_t bytes_after = 0);
    /// The same for text that was unpacked from the input of `budget`.
    Document(std::span<const std::byte> bytes, Report& report, Budget budget, std::size_t bytes_after);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document();

    [[nodiscard]] Value root() const noexcept { return {this, tape_.root()}; }

private:
    friend class Value;
    template <class Item>
    friend class Range;
    struct Storage;

    std::unique_ptr<Storage> storage_;
    Tape tape_;
    Report* report_;
    mutable Budget budget_;
    mutable std::vector<std::size_t> warnings_by_code_;
};

}  // namespace sinew::detail::json

#include "readers/io/budget.hpp"
#include "readers/json/value_inline.hpp"
