#include "runtime/humanoid/name_words.hpp"

#include <sinew/runtime/roles.hpp>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace sinew {
namespace {

using enum MorphRole;

struct Spellings {
    MorphRole role;
    std::string_view names;
};

// Names without case or punctuation, and with a final L or R spelt out. The better of two that a model may have
// together comes first: MMD's second wink closes the eye as a blink does, and its first as a smile does.
constexpr auto spellings = std::to_array<Spellings>({
    {aa, "あ fclmtha vrcvaa visemeaa vaa a moutha"},
    {ih, "い fclmthi vrcvih visemeih visemei vih i mouthi"},
    {ou, "う fclmthu vrcvou visemeou visemeu vou u mouthu"},
    {ee, "え fclmthe vrcvee vrcve visemeee visemee vee ve e mouthe"},
    {oh, "お fclmtho vrcvoh visemeoh visemeo voh o moutho"},
    {blink, "まばたき 瞬き fcleyeclose vrcblink eyeblink eyesclosed"},
    {blink_left,
     "ウィンク2 ウインク2 ｳｨﾝｸ2 ウィンク ウインク ｳｨﾝｸ ウィンク左 fcleyecloseleft vrcblinkleft winkleft wink"},
    {blink_right,
     "ウィンク2右 ウインク2右 ｳｨﾝｸ2右 ウィンク右2 ウィンク右 ウインク右 ｳｨﾝｸ右 fcleyecloseright vrcblinkright "
     "winkright"},
    {neutral, "fclallneutral"},
    {happy, "笑い 喜び fclalljoy joy"},
    {angry, "怒り fclallangry anger"},
    {sad, "悲しい 悲しみ 困る fclallsorrow sorrow"},
    {relaxed, "なごみ fclallfun fun"},
    {surprised, "驚き びっくり fclallsurprised surprise"},
    // Some tools split these two in halves.
    {brow_inner_up, "browinnerupleft browinnerupright"},
    {cheek_puff, "cheekpuffleft cheekpuffright"},
});

struct Guess {
    MorphRole role = none;
    std::size_t rank = 0;      ///< Among the role's spellings; lower is better.
    bool is_distinct = false;  ///< It means the same after any prefix, as "angry" after "brow" does not.
};

using Dictionary = std::unordered_map<std::string, Guess>;

Dictionary make_dictionary() {
    Dictionary dictionary;
    for (std::size_t index = 1; index < morph_role_count; ++index) {
        const auto role = static_cast<MorphRole>(index);
        std::string name{to_string(role)};
        std::erase(name, '_');
        dictionary[name] = {role, 0, role >= eye_blink_left};
    }
    for (auto [role, names] : spellings) {
        for (std::size_t rank = 1; !names.empty(); ++rank) {
            const std::string name{names.substr(0, names.find(' '))};
            const bool is_half = role >= eye_blink_left;
            const bool names_a_tool = name.starts_with("fcl") || name.starts_with("vrc") || name.starts_with("viseme");
            dictionary[name] = {role, is_half ? 1 : rank, is_half || names_a_tool};
            names.remove_prefix(std::min(name.size() + 1, names.size()));
        }
    }
    return dictionary;
}

/// The guess from the longest known ending of a name.
Guess read_ending(std::string_view name) {
    static const Dictionary dictionary = make_dictionary();
    constexpr std::size_t longest_spelling = 24;
    std::vector<std::string> words = detail::roles::split_words(name);
    if (!words.empty() && (words.back() == "l" || words.back() == "r")) {
        words.back() = words.back() == "l" ? "left" : "right";
    }
    Guess guess;
    std::string ending;
    for (; !words.empty() && ending.size() < longest_spelling; words.pop_back()) {
        ending.insert(0, words.back());
        const auto found = dictionary.find(ending);
        guess = found != dictionary.end() && (found->second.is_distinct || words.size() == 1) ? found->second : guess;
    }
    return guess;
}

Guess read_name(std::string_view name) {
    if (name.find('+') != std::string_view::npos) {
        return {};  // It mends what two others do together.
    }
    const Guess whole = read_ending(name);
    return whole.role != none ? whole : read_ending(name.substr(name.find_last_of(".:") + 1));  // After a mesh's name.
}

Guess read_names(const Morph& morph) {
    constexpr std::size_t after_all_first_names = 100;
    if (const Guess first = read_name(morph.name); first.role != none) {
        return first;
    }
    Guess second = read_name(morph.second_name);
    second.rank += after_all_first_names;
    return second;
}

/// Which morphs are in the groups among `pending`, at any depth.
std::vector<bool> members_of(const std::vector<Morph>& morphs, std::vector<std::size_t> pending) {
    std::vector<bool> is_member(morphs.size(), false);
    while (!pending.empty()) {
        const Morph& morph = morphs[pending.back()];
        pending.pop_back();
        for (const MorphShare& share : morph.group) {
            if (!is_member[share.morph]) {
                is_member[share.morph] = true;
                pending.push_back(share.morph);
            }
        }
    }
    return is_member;
}

}  // namespace

MorphRole guess_morph_role(std::string_view name) { return read_name(name).role; }

std::vector<MorphRole> find_morph_roles(const Model& model) {
    const std::vector<Morph>& morphs = model.morphs();
    std::vector<MorphRole> roles;
    std::vector<std::size_t> ranks;
    std::array<std::vector<std::size_t>, morph_role_count> candidates;
    std::array<bool, morph_role_count> is_taken{true};
    for (const Morph& morph : morphs) {
        const Guess guess = morph.role == none ? read_names(morph) : Guess{};
        candidates[static_cast<std::size_t>(guess.role)].push_back(roles.size());
        is_taken[static_cast<std::size_t>(morph.role)] = true;
        roles.push_back(morph.role);
        ranks.push_back(guess.rank);
    }
    // Nothing may be applied twice: a role goes to groups before their members, and to one spelling only.
    for (std::size_t role = 0; role < morph_role_count; ++role) {
        std::vector<std::size_t>& chosen = candidates[role];
        if (is_taken[role] || chosen.empty()) {
            continue;
        }
        const std::vector<bool> is_member = members_of(morphs, chosen);
        std::erase_if(chosen, [&](std::size_t morph) { return is_member[morph]; });
        const std::size_t best = std::ranges::min(chosen, {}, [&](std::size_t morph) { return ranks[morph]; });
        for (const std::size_t morph : chosen) {
            roles[morph] = ranks[morph] == ranks[best] ? static_cast<MorphRole>(role) : none;
        }
    }
    return roles;
}

}  // namespace sinew
