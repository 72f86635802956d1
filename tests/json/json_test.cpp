#include "readers/json/json.hpp"
#include "readers/json/recognition.hpp"
#include "tests/support/expect.hpp"

#include <functional>
#include <random>

namespace sinew::test {
namespace {

using detail::json::Value;

Status read(
    std::string_view text, const std::function<void(Value)>& use = [](Value) {}, const Limits& limits = {}) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        const detail::json::Document document{bytes_of(text), report, limits};
        use(document.root());
        return Done{};
    });
}

TEST(Json, ReadsEveryKindOfValue) {
    must(read(R"({"s": "a\u00e9", "i": -3, "whole": 20.0, "f": 0.5, "b": true, "v": [1, 2.5, 3], "n": null,
                  "big": 18446744073709551615, "i": -4, "grid": [[1, 2], [3, 4]]})",
              [](Value root) {
                  const auto [text, integer, whole, real] = root.pick("s", "i", "whole", "f");
                  EXPECT_EQ(text.as<std::string>(), "aé");
                  EXPECT_EQ(integer.as<int>(), -4);
                  EXPECT_EQ(whole.as<std::uint8_t>(), 20);
                  EXPECT_EQ(real.as<float>(), 0.5F);
                  EXPECT_TRUE(root["b"].as<bool>());
                  EXPECT_EQ(root["v"].as<glm::vec3>(), glm::vec3(1, 2.5, 3));
                  EXPECT_EQ((root["grid"].as<std::array<glm::vec2, 2>>()[1]), glm::vec2(3, 4));
                  EXPECT_EQ(root["big"].as<double>(), 0x1p64);
                  EXPECT_EQ(root["n"].get(7), 7);
                  EXPECT_EQ(root["no"]["such"].get(8), 8);
                  EXPECT_FALSE(integer.try_as<unsigned>() || real.try_as<int>() || root["big"].try_as<std::int64_t>() ||
                               root["v"].try_as<glm::vec2>() || text.try_as<float>());
              }));
}

TEST(Json, WalksArraysAndObjects) {
    std::string seen;
    must(read(R"({"a": [1, [2], {}, "x"], "b": [], "c": null})", [&](Value root) {
        for (const auto [key, value] : root.members()) {
            seen += key;
            for (const Value element : value.elements()) {
                seen += std::to_string(element.size());
            }
        }
    }));
    EXPECT_EQ(seen, "a0100bc");
}

TEST(Json, MessagesNameThePath) {
    const auto with_last_node = [](const std::function<void(Value)>& use) {
        return read(R"({"first": [0], "a b": {"nodes": [1.5, {}, {"k": 1, "size": "big"}]}})", [&](Value root) {
            Value last;
            for (const Value node : root["a b"]["nodes"].elements()) {
                last = node;
            }
            use(last);
        });
    };
    EXPECT_TRUE(fails_with(with_last_node([](Value node) { (void)node["size"].as<float>(); }), Code::malformed,
                           {R"(["a b"].nodes[2].size)", "a number", "big"}));
    EXPECT_TRUE(fails_with(with_last_node([](Value node) { (void)node["gone"]["deeper"].as<int>(); }), Code::malformed,
                           {"nodes[2].gone:", "nothing"}));
    EXPECT_TRUE(fails_with(with_last_node([](Value node) { (void)node.elements(); }), Code::malformed, {"an array"}));
    EXPECT_TRUE(warns_with(with_last_node([](Value node) { EXPECT_EQ(node["size"].get(2), 2); }), Code::malformed,
                           "nodes[2].size"));
}

TEST(Json, SyntaxErrorsSayWhere) {
    const std::pair<std::string_view, std::string_view> cases[] = {{"{\n \"é\": tru}", "line 2, column 7"},
                                                                   {"[1 2]", "column 4"},
                                                                   {"[1,,]", "column 4"},
                                                                   {"{\"a\" 1}", "column 6"},
                                                                   {"[01]", "column 3"},
                                                                   {"[NaN]", "column 2"},
                                                                   {R"(["\q"])", "column 4"},
                                                                   {"[1e999]", "column 2"},
                                                                   {"{} x", "column 4"},
                                                                   {"[1] / no", "column 5"},
                                                                   {"[\"a\nb\"]", "column 4"}};
    for (const auto& [text, place] : cases) {
        EXPECT_TRUE(fails_with(read(text), Code::malformed, {place})) << text;
    }
    EXPECT_TRUE(fails_with(read("{\"a\": [1, "), Code::truncated));
    EXPECT_TRUE(fails_with(read(""), Code::truncated));
}

TEST(Json, AcceptsWhatEditorsAndJavaScriptWrite) {
    EXPECT_TRUE(read("\xEF\xBB\xBF{}"));
    must(read("/* a */ [\"//\", // b\r\n {\"k\": 1, /**/ }, ]", [](Value root) { EXPECT_EQ(root.size(), 2U); }));
    must(read("100000000000000000000", [](Value root) { EXPECT_EQ(root.as<double>(), 1e20); }));
    must(read(R"("\ud83d\ude00\ud83d")", [](Value root) { EXPECT_EQ(root.as<std::string>(), "😀\uFFFD"); }));
    EXPECT_TRUE(warns_with(read("\"a\xE9\"", [](Value root) { EXPECT_EQ(root.as<std::string>(), "a\uFFFD"); }),
                           Code::invalid_text, "column 3"));
}

TEST(Json, ReadsUtf16OfEitherOrderMarkedOrNot) {
    for (const std::u16string_view text : {u"\uFEFF{\"k\": \"頭😀\"}", u"{\"k\": \"頭😀\"}", u"\r\n{\"k\": \"頭😀\"}"}) {
        for (const int first_shift : {0, 8}) {
            std::string bytes;
            for (const char16_t unit : text) {
                bytes += {static_cast<char>(unit >> first_shift), static_cast<char>(unit >> (8 - first_shift))};
            }
            EXPECT_TRUE(detail::json::has_any(bytes_of(bytes), {{"k"}}));
            must(read(bytes, [](Value root) { EXPECT_EQ(root["k"].as<std::string>(), "頭😀"); }));
        }
    }
}

TEST(Json, IsRecognisedByAKeyInItsPlace) {
    using enum detail::json::Shape;
    const auto has_sign = [](std::string_view text) {
        return detail::json::has_any(bytes_of(text),
                                     {{"list", array}, {"geometry.*", object}, {"version", string, "meta"}});
    };
    for (const std::string_view text :
         {R"({"list": [)", R"({"a": {"b": ["}\"]"]}, "list" /* { */ : [], })", " // \"\r{\"geometry.pig\": {}}",
          R"({"a": "\\", "meta": {"b": {}, "version": "1"}})"}) {
        EXPECT_TRUE(has_sign(text)) << text;
    }
    for (const std::string_view text :
         {"", "{", "{\"", "/*", R"({"list": {}})", R"({"a": {"list": []}})", R"({"a": ["list", []]})",
          R"([{"list": []}])", R"({/* "list": [] */})", R"({} {"list": []})", R"({"geometry": {}})",
          R"({"version": "1"})", R"({"meta": {}, "a": {"version": "1"}})", R"({"meta": {"a": {"version": "1"}}})"}) {
        EXPECT_FALSE(has_sign(text)) << text;
    }
}

TEST(Json, DepthIsLimited) {
    const auto nested = [](std::size_t depth, std::string_view middle) {
        return read(std::string(depth, '[').append(middle) + std::string(depth, ']'));
    };
    for (const std::string_view middle : {"", "1"}) {
        EXPECT_TRUE(nested(256, middle));
        EXPECT_TRUE(fails_with(nested(257, middle), Code::limit_exceeded, {"max_depth"}));
        EXPECT_TRUE(fails_with(nested(100'000, middle), Code::limit_exceeded));
    }
}

TEST(Json, EveryRefusalOfSimdjsonIsLocatedOrMended) {
    const std::string good = R"({"a": [1, -2.5e-3, true, null], "b\n\u00e9": {"c": "d", "e": [[], {}]}})";
    const std::string_view letters = "{}[]\",:\\u0-e.d8 \n\xC3";
    std::mt19937 random{1};
    for (int round = 0; round < 3000; ++round) {
        std::string text = good;
        text[random() % text.size()] = letters[random() % letters.size()];
        text[random() % text.size()] = letters[random() % letters.size()];
        const Status result = read(text);
        ASSERT_TRUE(result || result.error().place.starts_with("line ")) << text;
    }
}

}  // namespace
}  // namespace sinew::test
