#include "tests/fuzz/mutation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

namespace sinew::fuzz {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

template <class List>
const auto& one_of(const List& list, Random& random) {
    return list[random() % list.size()];
}

std::string odd_number(Random& random) {
    static constexpr std::array extremes{"-1",
                                         "0",
                                         "0.5",
                                         "-0.5",
                                         "1e-7",
                                         "1e-20",
                                         "1e-38",
                                         "1e-45",
                                         "255",
                                         "256",
                                         "65535",
                                         "65536",
                                         "1e6",
                                         "2147483647",
                                         "-2147483648",
                                         "4294967295",
                                         "1e10",
                                         "1e19",
                                         "2e19",
                                         "1e30",
                                         "-1e30",
                                         "3e38",
                                         "-3e38",
                                         "1e300",
                                         "90",
                                         "180",
                                         "360",
                                         "1000",
                                         "18446744073709551615"};
    return random() % 3 == 0 ? std::to_string(random() % 20) : one_of(extremes, random);
}

void change_digits(std::string& text, Random& random) {
    const std::size_t digit = text.find_first_of("0123456789", random() % text.size());
    if (digit != nowhere) {
        const std::size_t first = text.find_last_not_of("0123456789.-", digit) + 1;
        text.replace(first, text.find_first_not_of("0123456789.e", digit) - first, odd_number(random));
    }
}

/// A member or an element of JSON.
struct Item {
    std::size_t start = 0;  ///< Of its key, if it has one.
    std::size_t value = 0;
    std::size_t end = 0;

    [[nodiscard]] std::string_view key_in(std::string_view text) const { return text.substr(start, value - start); }
    [[nodiscard]] std::string_view value_in(std::string_view text) const { return text.substr(value, end - value); }
};

/// As many as can be made out, however broken the text is.
std::vector<Item> find_items(std::string_view text) {
    std::vector<Item> items;
    std::vector<Item> open;
    const auto after_spaces = [&](std::size_t at) { return std::min(text.find_first_not_of(" \n", at), text.size()); };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') {
            at = std::min(text.find('"', at + 1), text.size());
        } else if (letter == '{' || letter == '[') {
            open.push_back({after_spaces(at + 1), after_spaces(at + 1)});
        } else if (letter == ':' && !open.empty()) {
            open.back().value = after_spaces(at + 1);
        } else if ((letter == ',' || letter == '}' || letter == ']') && !open.empty()) {
            if (open.back().value < at) {
                items.push_back({open.back().start, open.back().value, at});
            }
            open.back() = {after_spaces(at + 1), after_spaces(at + 1)};
            open.resize(open.size() - (letter == ',' ? 0 : 1));
        }
    }
    return items;
}

/// One of a few tries that passes the test, or else the last.
template <class Test>
Item pick(const std::vector<Item>& items, Random& random, const Test& test) {
    Item item = one_of(items, random);
    for (int tries = 0; tries < 60 && !test(item); ++tries) {
        item = one_of(items, random);
    }
    return item;
}

void change_json(std::string& text, const std::vector<Item>& items, const std::string& donor, Random& random) {
    static constexpr std::array oddities{"null", "true",   "false", R"("")",   "[]",
                                         "{}",   "[null]", "[{}]",  "[0,0,0]", "[3e38,-3e38,3e38]"};
    const std::string before = text;
    const Item item = one_of(items, random);
    const auto set = [&](const Item& which, std::string_view value) {
        text.replace(which.value, which.end - which.value, value);
    };
    const auto is_number = [&](const Item& one) { return before[one.value] >= '-' && before[one.value] <= '9'; };
    switch (random() % 12) {
        case 0: set(item, one_of(oddities, random)); break;
        case 1: {
            const bool is_last = before[item.end] != ',';
            const std::size_t start = is_last ? before.find_last_of(",[{", item.start - 1) : item.start;
            const std::size_t from = is_last && before[start] != ',' ? item.start : start;
            text.erase(from, item.end + (is_last ? 0 : 1) - from);
            break;
        }
        case 2:
            for (auto copies = random() % 8 == 0 ? 1 + 1000 / (item.end - item.start) : 1; copies > 0; --copies) {
                text.insert(item.start, before.substr(item.start, item.end - item.start) + ',');
            }
            break;
        case 3:
        case 4:
        case 5: {
            const bool by_key = random() % 2 == 0;
            const auto is_like = [&](const Item& other) {
                return by_key ? other.key_in(before) == item.key_in(before) && other.start != item.start
                              : before[other.value] == before[item.value];
            };
            set(item, pick(items, random, is_like).value_in(before));
            break;
        }
        case 6:
            if (const std::vector<Item> others = find_items(donor); !others.empty()) {
                const auto is_like = [&](const Item& one) {
                    return (one.start == one.value) == (item.start == item.value);
                };
                const Item other = pick(others, random, is_like);
                text.insert(item.start, donor.substr(other.start, other.end - other.start) + ',');
            }
            break;
        default: set(pick(items, random, is_number), odd_number(random));
    }
}

void change_bytes(std::string& file, Random& random) {
    using Float = std::numeric_limits<float>;
    static constexpr std::array floats{0.0F,
                                       1.0F,
                                       -1.0F,
                                       1e-7F,
                                       1e-20F,
                                       1e-40F,
                                       1e4F,
                                       1e10F,
                                       2e19F,
                                       1e30F,
                                       -1e30F,
                                       Float::max(),
                                       Float::lowest(),
                                       Float::infinity(),
                                       Float::quiet_NaN()};
    static constexpr std::array doubles{0.0, -1.0, 1e-300, 1e-12, 1e10, 1e19, 1e40, 1e308, -1e308};
    static constexpr std::array<std::uint32_t, 7> integers{0, 1, 0xFF, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    std::size_t at = random() % file.size();
    const auto write = [&](const auto& value) {
        std::memcpy(&file[at], &value, std::min(sizeof(value), file.size() - at));
    };
    // Records aren't aligned, so a number is known by its everyday size.
    const auto replace_number = [&]<class Number>(const Number& value) {
        for (std::size_t next = at; next + sizeof(Number) <= std::min(file.size(), at + 64); ++next) {
            Number found{};
            std::memcpy(&found, &file[next], sizeof(Number));
            if (std::abs(found) > Number{0.001F} && std::abs(found) < Number{1000}) {
                at = next;
                break;
            }
        }
        write(value);
    };
    switch (random() % 10) {
        case 0: write(one_of(integers, random)); break;
        case 1: write(static_cast<char>(random())); break;
        case 2: write(static_cast<char>(file[at] ^ (1 << (random() % 8)))); break;
        case 3: replace_number(one_of(doubles, random)); break;
        case 4:
        case 5: write(static_cast<char>(random() % 12)); break;
        default: replace_number(one_of(floats, random));
    }
}

}  // namespace

void mutate(std::string& file, const Files& donors, Random& random) {
    if (file.empty()) {
        return;
    }
    const std::string& donor = one_of(donors, random);
    if (file.front() == '{' && random() % 8 != 0) {
        if (const std::vector<Item> items = find_items(file); !items.empty()) {
            change_json(file, items, donor, random);
            return;
        }
    }
    if (file.find('\0') != nowhere || random() % 4 == 0) {
        change_bytes(file, random);
    } else if (random() % 2 == 0) {
        change_digits(file, random);
    } else {
        const std::size_t at = random() % file.size();
        const std::size_t removed = random() % 12;
        const std::size_t from = random() % donor.size();
        file.replace(at, removed, donor, from, random() % 24);
    }
}

}  // namespace sinew::fuzz
