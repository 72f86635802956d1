#pragma once

// The parts of json.hpp that must inline. Include that header, not this one.

#include "readers/json/json.hpp"

namespace sinew::detail::json {

/// The elements of an array or the members of an object. It is its own iterator.
template <class Item>
class Range {
public:
    struct End {};

    [[nodiscard]] Range begin() const noexcept { return *this; }
    [[nodiscard]] End end() const noexcept { return {}; }
    bool operator==(End /*end*/) const noexcept { return word_ == end_; }

    Item operator*() const noexcept {
        if constexpr (has_keys) {
            return {document_->tape_.string_at(word_), Value{document_, word_ + 1}};
        } else {
            return {document_, word_};
        }
    }

    Range& operator++() noexcept {
        word_ = document_->tape_.after(has_keys ? word_ + 1 : word_);
        return *this;
    }

private:
    friend class Value;
    static constexpr bool has_keys = std::same_as<Item, Member>;

    const Document* document_ = nullptr;
    const Word* word_ = nullptr;
    const Word* end_ = nullptr;
};

template <class Item>
Range<Item> Value::children(Tag container, std::string_view expected) const {
    Range<Item> range;
    if (tag_ == container) {
        range.document_ = document_;
        range.word_ = word_ + 1;
        range.end_ = document_->tape_.after(word_) - 1;
    } else if (*this) {
        fail(Code::malformed, mismatch(expected));
    }
    return range;
}

inline Range<Value> Value::elements() const { return children<Value>(Tag::array, "an array"); }
inline Range<Member> Value::members() const { return children<Member>(Tag::object, "an object"); }

inline std::string_view Value::text() const noexcept { return document_->tape_.string_at(word_); }

inline Value Value::absent_member(std::string_view key) const noexcept {
    Value member = *this;
    member.tag_ = Tag::absent;
    // Below something absent, it is still the first missing key that a message should name.
    member.missing_key_ = is_absent() ? missing_key_ : key;
    return member;
}

/// A literal's length is in its type, so that comparing with it compiles to a few instructions.
template <class Key>
[[nodiscard]] std::string_view key_text(const Key& key) noexcept {
    if constexpr (std::is_array_v<Key>) {
        return {key, sizeof key - 1};
    } else {
        return key;
    }
}

template <class Key>
[[nodiscard]] bool is_key(std::string_view text, const Key& key) noexcept {
    const std::string_view wanted = key_text(key);
    return text.size() == wanted.size() &&
           (wanted.empty() || std::memcmp(text.data(), wanted.data(), wanted.size()) == 0);
}

template <class... Keys>
std::array<Value, sizeof...(Keys)> Value::pick(const Keys&... keys) const {
    std::array<Value, sizeof...(Keys)> found{absent_member(key_text(keys))...};
    constexpr std::size_t most_unclaimed_members = 64;
    if (is_object() && count_at(word_) > most_unclaimed_members) [[unlikely]] {
        claim_walk();
    }
    for (const Member member : members()) {
        std::size_t slot = 0;
        if (((is_key(member.key, keys) || (++slot, false)) || ...)) {
            found[slot] = member.value;
        }
    }
    return found;
}

inline Value Value::operator[](std::string_view key) const { return pick(key)[0]; }

template <class T>
std::optional<T> Value::try_as() const {
    if constexpr (std::same_as<T, bool>) {
        return is_bool() ? std::optional{tag_ == Tag::yes} : std::nullopt;
    } else if constexpr (std::is_arithmetic_v<T>) {
        if (!is_number()) {
            return std::nullopt;
        }
        using Bounds = std::numeric_limits<T>;
        if constexpr (std::is_integral_v<T>) {
            if (tag_ == Tag::integer) {
                const auto integer = std::bit_cast<std::int64_t>(word_[1]);
                return std::in_range<T>(integer) ? std::optional{static_cast<T>(integer)} : std::nullopt;
            }
        }
        const double number = number_at(word_);
        const bool fits = std::is_integral_v<T> ? number >= static_cast<double>(Bounds::min()) &&
                                                      number < static_cast<double>(Bounds::max()) + 1.0 &&
                                                      number == std::floor(number)
                                                : std::abs(number) <= static_cast<double>(Bounds::max());
        return fits ? std::optional{static_cast<T>(number)} : std::nullopt;
    } else if constexpr (Scalar<T>) {
        return is_string() ? std::optional<T>{text()} : std::nullopt;
    } else {
        if (!is_array() || count_at(word_) != list_length<T>) {
            return std::nullopt;
        }
        T list{};
        auto* next = &list[0];
        for (const Value element : elements()) {
            auto item = element.template try_as<typename T::value_type>();
            if (!item) {
                return std::nullopt;
            }
            *next++ = *std::move(item);
        }
        return list;
    }
}

template <class T>
T Value::as() const {
    std::optional<T> value = try_as<T>();
    if (!value) {
        fail(Code::malformed, mismatch(expectation<T>()));
    }
    return *std::move(value);
}

template <class T>
T Value::get(T fallback) const {
    if (!*this) {
        return fallback;
    }
    std::optional<T> value = try_as<T>();
    if (!value) {
        warn(Code::malformed, mismatch(expectation<T>()) + "; the default is used");
        return fallback;
    }
    return *std::move(value);
}

template <class T>
std::string Value::expectation() {
    if constexpr (std::same_as<T, bool>) {
        return "true or false";
    } else if constexpr (std::is_integral_v<T>) {
        return concat("an integer from ", +std::numeric_limits<T>::min(), " to ", +std::numeric_limits<T>::max());
    } else if constexpr (std::is_floating_point_v<T>) {
        return "a number";
    } else if constexpr (Scalar<T>) {
        return "a string";
    } else {
        return concat("an array of ", list_length<T>, ", each ", expectation<typename T::value_type>());
    }
}

}  // namespace sinew::detail::json
