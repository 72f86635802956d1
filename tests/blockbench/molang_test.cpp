#include "tests/support/expect.hpp"

#include <sinew/readers/blockbench/molang.hpp>

#include <array>
#include <map>
#include <numbers>
#include <random>
#include <set>

namespace sinew::test {
namespace {

using Cases = std::initializer_list<std::pair<std::string_view, double>>;

double value_of(std::string_view text, const MolangOptions& options = {}) {
    const FormulaPtr formula = must(compile_molang(text, options));
    FormulaState state;
    state.prepare(*formula);
    return formula->evaluate({.clip_time = 2, .life_time = 10, .delta_time = 0.25, .state = &state});
}

void expect_values(Cases cases, const MolangOptions& options = {}) {
    for (const auto& [text, expected] : cases) {
        EXPECT_NEAR(value_of(text, options), expected, 1e-9) << text;
    }
}

std::string repeated(std::string_view text, int count) {
    std::string whole;
    for (int copy = 0; copy < count; ++copy) {
        whole += text;
    }
    return whole;
}

// The cases are worked out from Mojang's reference (documentation/Molang.html in bedrock-samples), by
// its section titles in this first test. Where it is silent, they follow Blockbench.
TEST(Molang, MojangsExamples) {
    const auto sine = [](double degrees) { return std::sin(degrees * std::numbers::pi / 180); };
    const std::string set = "v.rotation_scale = 3; v.x = 2; return ";
    const double aliased = sine(90 - 76) * 3 + 40;
    const double squared = std::pow(1 + 17.3, 2);  // The sine of 450 degrees is 1.
    const double braced = std::pow(sine(18.3), 2) + squared;
    expect_values(
        {// Aliases
         {set + "math.cos(query.anim_time * 38) * variable.rotation_scale + variable.x * variable.x * query.life_time;",
          aliased},
         {set + "math.cos(q.anim_time * 38) * v.rotation_scale + v.x * v.x * q.life_time", aliased},
         // Values
         {"true + true + false", 2},
         {"-0.5 ? 7 : 8", 7},
         {"!0.001", 0},
         {"1 / 0", 0},
         {"v.missing", 0},
         // Structs
         {"v.location.x = 1; v.location.y = 2; return v.location.x + v.location.y;", 3},
         {"v.pigpig->v.test.a.b.c = 1.23; return v.pigpig -> variable.test.a.b.c;", 1.23},
         // Strings
         {"v.kind = 'minecraft:pig'; return v.kind == 'minecraft:pig';", 1},
         {"'' == ''", 1},
         // Arrow Operator: 0 without the entity.
         {"c.owning_entity->q.life_time + 5", 5},
         {"c.owning_entity->v.x ?? 4", 4},
         // Brace Scope Delimiters
         {"v.moo = 1; (v.moo > 0) ? {v.x = math.sin(q.life_time * 45); v.x = v.x * v.x + 17.3; t.sin_x = math.sin(v.x);"
          "v.x = t.sin_x * t.sin_x + v.x * v.x; v.x = math.sqrt(v.x) * v.x * math.pi;}; return v.x;",
          std::sqrt(braced) * braced * std::numbers::pi},
         // Conditionals
         {"v.a = 5; v.should_reset_a = 1; v.should_reset_a ? { v.a = 0; }; return v.a;", 0},
         {"v.a = 5; v.b = 6; v.larger_value = (v.a > v.b) ? v.a : v.b; return v.larger_value;", 6},
         // loop, break and continue
         {"v.x = 1; v.y = 1; loop(10, {t.x = v.x + v.y; v.x = v.y; v.y = t.x;}); return v.y;", 144},
         {"v.x = 1; v.y = 1; loop(10, {t.x = v.x + v.y; v.x = v.y; v.y = t.x; (v.y > 20) ? break;}); return v.y;", 21},
         {"v.x = 0; loop(10, {loop(10, {v.x = v.x + 1; (v.x > 5) ? break;});}); return v.x;", 15},
         {"v.x = 0; loop(10, {(v.x > 5) ? continue; v.x = v.x + 1;}); return v.x;", 6},
         // Null Coalescing Operator
         {"variable.x = (variable.x ?? 1.2) + 0.3; variable.x = (variable.x ?? 1.2) + 0.3; return v.x;", 1.8},
         // Simple vs Complex Expressions
         {"math.sin(query.anim_time * 1.23)", sine(2.46)},
         {"temp.moo = math.sin(query.anim_time * 1.23); temp.baa = math.cos(query.life_time + 2.0);"
          "return temp.moo * temp.moo + temp.baa;",
          sine(2.46) * sine(2.46) + sine(90 - 12)},
         // Versioned Changes
         {"1 ? 2 : 1 ? 3 : 4", 2},
         {"v.d = -2; return 6 / v.d;", -3},
         {"1 || 1 && 0", 1},
         {"2 == 3 < 4", 0}});
    EXPECT_FALSE(compile_molang("1+(2 3)"));
}

TEST(Molang, Literals) {
    expect_values({{"", 0},
                   {" 1.5f\n", 1.5},
                   {".5", 0.5},
                   {"2.", 2},
                   {"1e3", 1000},
                   {"1e-3", 0.001},
                   {"TRUE", 1},
                   {"false", 0},
                   {"'a' == 'a'", 1},
                   {"'a' == 'A'", 0},
                   {"'' != 'b'", 1},
                   {"this", 0},
                   {"1;", 1}});
    EXPECT_EQ(value_of("3 - this", {.this_value = 1}), 2);
}

TEST(Molang, Precedence) {
    // Each is tried with constants, which fold, and with a variable for every 1.
    const Cases cases{{"1 + 2 * 3", 7},      {"(1 + 2) * 3", 9},    {"8 / 4 / 2 * 1", 1},     {"5 - 1 - 2", 2},
                      {"-1 + 3", 2},         {"2 * -1", -2},        {"--1 + +2", 3},          {"!1 + 2", 2},
                      {"1 + 2 < 4", 1},      {"3 == 3 > 1", 0},     {"1 <= 1 != 2 >= 3", 1},  {"1 || 0 && 0", 1},
                      {"0 && 0 || 1", 1},    {"1 && 5", 1},         {"1 - 1 || 5", 1},        {"1 && 2 == 2", 1},
                      {"1 > 0 ? 2 : 3", 2},  {"1 < 0 ? 2", 0},      {"1 ? 2 : 0 ? 3 : 4", 2}, {"1 ? 0 ? 2 : 3 : 4", 3},
                      {"0 || 1 ? 5 : 6", 5}, {"1 ?? 0 ? 5 : 6", 1}, {"1 / 0 + 2", 2}};
    expect_values(cases);
    for (const auto& [text, expected] : cases) {
        std::string with_variables = "v.one = 1; return ";
        for (const char letter : text) {
            with_variables += letter == '1' ? "v.one" : std::string{letter};
        }
        EXPECT_EQ(value_of(with_variables), expected) << with_variables;
    }
}

TEST(Molang, NamesIgnoreCaseAndHaveShortForms) {
    expect_values({{"Query.Anim_Time + q.life_time + Q.DELTA_TIME", 12.25},
                   {"V.a.b = 3; T.c = 4; return variable.A.B * temp.C;", 12},
                   {"q.unknown('x', 2) + c.other + bare + v.unset + t.unset + 1", 1}});
}

TEST(Molang, CoalescingSkipsOnlyWhatHasNoValue) {
    expect_values({{"v.y = 0; return v.y ?? 7;", 0},
                   {"t.y ?? q.z ?? 7", 7},
                   {"(v.a ?? v.b) ?? 7", 7},
                   {"v.a = 2; (v.a ?? v.b) ?? 7", 2},
                   {"v.a + v.b ?? 7", 0},
                   {"(1 + v.a) ?? 7", 1},
                   {"v.a; 0 ?? 7", 0}});
}

TEST(Molang, Statements) {
    expect_values({{"t.a = 2; return t.a * 3; t.a = 9;", 6},
                   {"t.a = t.b = 2; t.a + t.b", 4},
                   {"q.anim_time > 1 ? {return 4;}; return 5;", 4},
                   {"q.anim_time > 3 ? {v.a = 1;} : {v.a = 2;} return v.a;", 2},
                   {"q.anim_time ? v.a = 3 : v.a = 4; v.a", 3},
                   {"0 && (v.a = 1); 1 || (v.a = 2); v.a", 0},
                   {"1 + {return 8;}", 8}});
}

TEST(Molang, Loops) {
    expect_values({{"loop(5, {v.x = v.x + 1 + (v.x == 2 ? break);}); v.x", 2},
                   {"loop(5, {1 ? break; v.x = 1;}); v.x", 0},
                   {"loop(2.9, {v.x = v.x + 1;}); loop(-1, {v.x = 9;}); v.x", 2},
                   {"loop(1e9, {v.x = v.x + 1;}); v.x", 1024},
                   {"loop(1024, loop(1024, loop(1024, 1))); return 1;", 0}});
}

TEST(Molang, MathFunctions) {
    expect_values({{"math.abs(-2)", 2},
                   {"math.sin(30)", 0.5},
                   {"math.cos(60)", 0.5},
                   {"math.asin(0.5)", 30},
                   {"math.acos(0.5)", 60},
                   {"math.atan(1)", 45},
                   {"math.atan2(1, -1)", 135},
                   {"math.ceil(-1.5)", -1},
                   {"math.floor(-1.5)", -2},
                   {"math.round(2.5)", 3},
                   {"math.trunc(-1.9)", -1},
                   {"math.sign(3)", 1},
                   {"math.sign(0)", -1},
                   {"math.sqrt(9)", 3},
                   {"math.exp(1)", std::numbers::e},
                   {"math.ln(2)", std::numbers::ln2},
                   {"math.pow(2, 10)", 1024},
                   {"math.mod(-7, 3)", -1},
                   {"math.mod(7, -3)", 1},
                   {"math.min(2, 1)", 1},
                   {"math.max(2, 1)", 2},
                   {"math.clamp(9, 1, 5)", 5},
                   {"math.clamp(q.anim_time, 3, 5)", 3},
                   {"math.lerp(10, 20, 0.25)", 12.5},
                   {"math.inverse_lerp(10, 20, 12.5)", 0.25},
                   {"math.lerprotate(10, 350, 0.25)", 5},
                   {"math.min_angle(180)", -180},
                   {"math.min_angle(-190)", 170},
                   {"math.hermite_blend(0.25)", 0.15625},
                   {"math.copy_sign(3, -1)", -3},
                   {"math.pi", std::numbers::pi},
                   {"math.sqrt(-1) + math.ln(0)", 0},
                   {"t.a = 7; math.lerp(0, 1, q.anim_time) + t.a", 9}});
}

/// Robert Penner's ease-out curves, which the reference's easings are named after.
double eased_out(std::string_view family, double share, bool is_in_out) {
    const double pi = std::numbers::pi;
    const double left = 1 - share;
    const double back = 1.70158 * (is_in_out ? 1.525 : 1);
    const double period = is_in_out ? 4.5 : 3;
    const auto arc = [share](double middle, double floor) {
        return 7.5625 * std::pow(share - middle / 2.75, 2) + floor;
    };
    const std::array arcs{arc(0, 0), arc(1.5, 0.75), arc(2.25, 0.9375), arc(2.625, 0.984375)};
    const std::array<double, 3> landings{1, 2, 2.5};
    const auto landed = std::upper_bound(landings.begin(), landings.end(), share * 2.75) - landings.begin();
    const std::map<std::string_view, double> values{
        {"quad", 1 - std::pow(left, 2)},
        {"cubic", 1 - std::pow(left, 3)},
        {"quart", 1 - std::pow(left, 4)},
        {"quint", 1 - std::pow(left, 5)},
        {"sine", std::sin(share * pi / 2)},
        {"circ", std::sqrt(1 - left * left)},
        {"expo", 1 - std::pow(2, -10 * share)},
        {"back", 1 - (back + 1) * std::pow(left, 3) + back * left * left},
        {"elastic", 1 + std::pow(2, -10 * share) * std::sin((10 * share - period / 4) * 2 * pi / period)},
        {"bounce", arcs.at(static_cast<std::size_t>(landed))}};
    return values.at(family);
}

TEST(Molang, EveryEasingGoesFromStartToEndAlongItsCurve) {
    for (const char* family :
         {"quad", "cubic", "quart", "quint", "sine", "circ", "expo", "back", "elastic", "bounce"}) {
        const auto call = [family](const char* way, double share) {
            return std::string{"math.ease_"} + way + family + "(3, 5, " + std::to_string(share) + ")";
        };
        for (const char* way : {"in_", "out_", "in_out_"}) {
            expect_values({{call(way, 0), 3}, {call(way, 1), 5}});
        }
        for (const double share : {0.2, 0.5, 0.8, 0.95}) {
            expect_values({{call("out_", share), 3 + 2 * eased_out(family, share, false)},
                           {call("in_", 1 - share), 5 - 2 * eased_out(family, share, false)},
                           {call("in_out_", 0.5 + share / 2), 4 + eased_out(family, share, true)},
                           {call("in_out_", 0.5 - share / 2), 4 - eased_out(family, share, true)}});
        }
    }
}

TEST(Molang, RandomFunctionsCoverTheirRanges) {
    const auto outcomes = [](std::string_view text) {
        const FormulaPtr formula = must(compile_molang(text));
        FormulaState state;
        std::set<double> seen;
        for (int draw = 0; draw < 200; ++draw) {
            seen.insert(formula->evaluate({.state = &state}));
        }
        return seen;
    };
    EXPECT_EQ(outcomes("math.random_integer(-1, 2)"), (std::set<double>{-1, 0, 1, 2}));
    EXPECT_EQ(outcomes("math.die_roll_integer(2, 1, 3)"), (std::set<double>{2, 3, 4, 5, 6}));
    EXPECT_EQ(outcomes("math.floor(math.random(5, 8))"), (std::set<double>{5, 6, 7}));
    EXPECT_EQ(outcomes("math.floor(math.die_roll(2, 5, 6))"), (std::set<double>{10, 11}));
}

TEST(Molang, ConstantsFold) {
    EXPECT_EQ(must(compile_molang("math.lerp(1, 2 * math.pi, 1 > 0 && 1 ? 0.5) - this"))->steps().size(), 1U);
    EXPECT_EQ(must(compile_molang("q.anim_time * (math.sin(30) + -1)"))->steps().size(), 3U);
}

TEST(Molang, TheHostSeesFullNamesAndStrings) {
    struct Host : FormulaHost {
        std::optional<double> answer(const FormulaQuery& query) noexcept override {
            return query.name == "query.is_item_equipped" && query.arguments[0] == formula_string("Hand") ? 4 : 0;
        }
    } host;
    FormulaState state;
    state.set("variable.speed", 2);
    const FormulaPtr formula = must(compile_molang("Q.Is_Item_Equipped('Hand') * V.Speed"));
    EXPECT_EQ(formula->evaluate({.state = &state, .host = &host}), 8);
}

TEST(Molang, PlaceholdersStandInForWhatHasNoValue) {
    const MolangOptions options{
        "Degrees = half * 2\r\nhalf=90\nv.wave = q.anim_time == 2\nv.knob = slider('knob')\nself = self + 1\nbad = 1 "
        "+\nnote"};
    expect_values({{"degrees", 180},
                   {"variable.wave", 1},
                   {"v.wave = 5; v.wave", 5},
                   {"v.knob", 0},
                   {"self", 1},
                   {"half ?? 3", 90},
                   {"bad + 2", 2}},
                  options);
    EXPECT_TRUE(warns_with(compile_molang("bad", options), Code::invalid_formula, "placeholder \"bad\""));
}

TEST(Molang, PlaceholdersThatMultiplyOrChainAreCutShort) {
    for (const std::string_view uses : {"p#", "p# + p# + p# + p#"}) {
        MolangOptions options;
        for (int line = 0; line < 2000; ++line) {
            options.placeholders += "\np" + std::to_string(line) + " = ";
            for (const char letter : uses) {
                options.placeholders += letter == '#' ? std::to_string(line + 1) : std::string{letter};
            }
        }
        EXPECT_TRUE(warns_with(compile_molang("p0", options), Code::invalid_formula, "deep"));
    }
}

TEST(Molang, ErrorsNameTheCharacter) {
    constexpr Code invalid = Code::invalid_formula;
    EXPECT_TRUE(fails_with(compile_molang("1 + * 2"), invalid, {"character 5", "expected a value", "\"*\""}));
    EXPECT_TRUE(fails_with(compile_molang("(1"), invalid, {"character 3", "\")\"", "the end"}));
    EXPECT_TRUE(fails_with(compile_molang("1 2"), invalid, {"character 3"}));
    EXPECT_TRUE(fails_with(compile_molang("1 }"), invalid, {"character 3"}));
    EXPECT_TRUE(fails_with(compile_molang("'é' × 2"), invalid, {"character 5", "×"}));
    EXPECT_TRUE(fails_with(compile_molang("1 + 'open"), invalid, {"character 5", "quote"}));
    EXPECT_TRUE(fails_with(compile_molang("1e999"), invalid, {"range"}));
    EXPECT_TRUE(fails_with(compile_molang("math.pow(2)"), invalid, {"math.pow takes 2 arguments, not 1"}));
    EXPECT_TRUE(fails_with(compile_molang("q.speed = 1"), invalid, {"query.speed", "assigned"}));
    EXPECT_TRUE(fails_with(compile_molang("break;"), invalid, {"outside"}));
    for (const char* text : {"q.pig(1)->v.x", "v.pig->", "array.skins[0]", "for_each(t.pig, q.pigs, {})"}) {
        EXPECT_TRUE(fails_with(compile_molang(text), Code::unsupported)) << text;
    }
    EXPECT_TRUE(warns_with(compile_molang("math.sine(1)"), invalid, "math.sine"));
}

TEST(Molang, NestingIsLimitedButLengthCostsNoStack) {
    EXPECT_EQ(value_of(repeated("(", 256) + "1" + repeated(")", 256)), 1);
    for (const char* opening : {"(", "{", "-", "1 ? ", "v.a = ", "v.a ?? ", "math.abs(", "return ", "loop(1,"}) {
        EXPECT_TRUE(fails_with(compile_molang(repeated(opening, 300) + "1"), Code::limit_exceeded, {"max_depth"}))
            << opening;
    }
    EXPECT_TRUE(
        fails_with(compile_molang(repeated("(", 50'000), {.limits = {.max_depth = 100'000}}), Code::limit_exceeded));
    EXPECT_EQ(value_of("0" + repeated(" + q.anim_time", 20'000)), 40'000);
    EXPECT_TRUE(fails_with(compile_molang("0" + repeated("+v.a", 40'000)), Code::invalid_formula, {"steps"}));
}

// The builder's checks would catch a parser that lost count of the stack: its errors name a step.
TEST(Molang, AnyRunOfTokensCompilesOrNamesACharacter) {
    constexpr std::array pieces{"1", "v.a", "t.b", "q.c(", "(",     ")",       "{",        "}",
                                ";", "?",   ":",   "??",   "+",     "-",       "&&",       "||",
                                "=", ",",   "2",   "v.a",  "break", "return ", "continue", "math.abs("};
    std::mt19937 generator{2};
    int compiled = 0;
    for (int attempt = 0; attempt < 20'000; ++attempt) {
        std::string text = "loop(2, {";
        for (auto count = generator() % 7; count > 0; --count) {
            text += std::string{pieces[generator() % pieces.size()]} + " ";
        }
        text += "})";
        if (const Result<FormulaPtr> formula = compile_molang(text)) {
            ++compiled;
            EXPECT_TRUE(std::isfinite((*formula)->evaluate())) << text;
        } else {
            EXPECT_TRUE(formula.error().place.starts_with("character")) << text << ": " << formula.error().message();
        }
    }
    EXPECT_GT(compiled, 3000);
}

}  // namespace
}  // namespace sinew::test
