#include "runtime/humanoid/bone_names.hpp"

#include "runtime/humanoid/name_words.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace sinew::detail::roles {
namespace {

enum class Level : std::uint8_t { none, upper, lower, fore };

/// What a word says, or several together.
struct Meaning {
    Part part = Part::none;
    Side side = Side::none;
    Level level = Level::none;
    Part finger = Part::none;  ///< Which one, if the bone proves to be a finger.
    bool twists = false;
    int strange_words = 0;

    void add(const Meaning& other) {
        part = std::max(part, other.part);
        side = other.side == Side::none ? side : other.side;
        level = std::max(level, other.level);
        finger = std::max(finger, other.finger);
        twists = twists || other.twists;
        strange_words += other.strange_words;
    }
};

struct Synonyms {
    Meaning meaning;
    std::string_view words;
};

constexpr auto vocabulary = std::to_array<Synonyms>({
    {{}, "def deform bip biped bone joint jnt skeleton bind base root face ex proximal intermediate distal"},
    {{.side = Side::left}, "l left lf lt lft 左"},
    {{.side = Side::right}, "r right rt rgt 右"},
    {{.level = Level::upper}, "up upper upr 上"},
    {{.level = Level::lower}, "low lower lwr lo under sub down bottom 下"},
    {{.level = Level::fore}, "fore 前"},
    {{Part::torso}, "torso body chest waist abdomen belly tummy stomach ribs ribcage trunk 上半身 胸"},
    {{Part::lower_body}, "下半身"},
    {{Part::spine}, "spine"},
    {{Part::hips}, "hip hips pelvis 腰"},
    {{Part::neck}, "neck 首"},
    {{Part::head}, "head 頭 头"},
    {{Part::collar}, "collar clavicle clav"},
    {{Part::shoulder}, "shoulder shldr 肩"},
    {{Part::arm}, "arm 腕"},
    {{Part::upper_arm}, "bicep biceps humerus"},
    {{Part::lower_arm}, "elbow ひじ ヒジ 肘"},
    {{Part::hand}, "hand wrist 手首 手"},
    {{Part::finger}, "finger fingers digit 指"},
    {{.finger = Part::thumb}, "thumb 親指"},
    {{.finger = Part::index}, "index pointer 人指 人差指 人差し指"},
    {{.finger = Part::middle}, "middle mid 中指"},
    {{.finger = Part::ring}, "ring third 薬指"},
    {{.finger = Part::little}, "little pinky pinkie small 小指"},
    {{Part::palm}, "palm metacarpal carpal"},
    {{Part::leg}, "leg 足 脚"},
    {{Part::upper_leg}, "thigh femur 太もも"},
    {{Part::lower_leg}, "knee shin calf tibia ひざ ヒザ 膝 すね"},
    {{Part::foot}, "foot feet ankle 足首"},
    {{Part::toes}, "toe toes ball つま先 爪先 足先"},
    {{Part::eye}, "eye eyeball 目"},
    {{Part::jaw}, "jaw あご アゴ 顎"},
    {{.twists = true}, "twist"},
    {{Part::helper},
     "roll ik fk pole target goal control ctrl ctl mch tweak helper share corrective socket slot attach "
     "locator dummy collider hitbox end tip nub heel hind rear front back lid lash brow ear hair tail wing skirt "
     "sleeve cape armor armour item weapon 捩 捻 先 親 補 連 錘 ダミー キャンセル 調整 髪 袖 飾"},
});

constexpr std::size_t longest_word = 12;

using Dictionary = std::unordered_map<std::string_view, Meaning>;

Dictionary make_dictionary() {
    Dictionary dictionary;
    for (auto [meaning, words] : vocabulary) {
        while (!words.empty()) {
            const std::string_view word = words.substr(0, words.find(' '));
            dictionary.emplace(word, meaning);
            words.remove_prefix(std::min(word.size() + 1, words.size()));
        }
    }
    return dictionary;
}

/// Adds the longest known word that `text` starts with to `sum`, and returns its length, or 0.
std::size_t take_word(std::string_view text, Meaning& sum) {
    static const Dictionary dictionary = make_dictionary();
    for (std::size_t length = std::min(text.size(), longest_word); length > 0; --length) {
        if (const auto found = dictionary.find(text.substr(0, length)); found != dictionary.end()) {
            sum.add(found->second);
            return length;
        }
    }
    return 0;
}

/// Reads words that are run together, as in "upperleg" and "左人指". Latin letters must be known to the last,
/// since "armature" is no arm; Japanese marks no ends of words, so there the known ones are picked out.
Meaning read_compound(std::string_view text) {
    const bool is_latin = static_cast<unsigned char>(text.front()) < 0x80;
    Meaning sum;
    while (!text.empty()) {
        const std::size_t length = take_word(text, sum);
        if (length == 0 && is_latin) {
            return {.strange_words = 1};
        }
        sum.strange_words = length == 0 ? 1 : sum.strange_words;
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return sum;
}

Part part_of(const Meaning& meaning) {
    if (meaning.twists && meaning.part != Part::neck) {  // Character Creator has no neck but its "NeckTwist".
        return Part::helper;
    }
    if (meaning.part == Part::palm && meaning.finger == Part::thumb) {
        return Part::thumb;
    }
    const bool may_be_finger = meaning.part == Part::none || meaning.part == Part::hand || meaning.part == Part::finger;
    if (may_be_finger && meaning.finger != Part::none) {
        return meaning.finger;
    }
    if (meaning.level == Level::none) {
        return meaning.part;
    }
    const bool is_upper = meaning.level == Level::upper;
    switch (meaning.part) {
        case Part::arm: return is_upper ? Part::upper_arm : Part::lower_arm;
        case Part::leg: return is_upper ? Part::upper_leg : Part::lower_leg;
        case Part::torso: return meaning.level == Level::lower ? Part::lower_body : Part::torso;
        case Part::jaw: return is_upper ? Part::helper : Part::jaw;
        case Part::eye: return Part::helper;
        default: return may_be_finger && meaning.level == Level::fore ? Part::index : meaning.part;
    }
}

}  // namespace

BoneName read_bone_name(std::string_view name) {
    name.remove_prefix(name.find_last_of(":|") + 1);  // A namespace, if any.
    Meaning sum;
    for (const std::string& word : split_words(name)) {
        const bool is_number = word.front() >= '0' && word.front() <= '9';
        sum.add(is_number ? Meaning{} : read_compound(word));
    }
    const Part part = part_of(sum);
    const bool names_a_finger_in_vain = sum.finger != Part::none && part != sum.finger;
    return {part, sum.side, sum.strange_words + (names_a_finger_in_vain ? 1 : 0)};
}

}  // namespace sinew::detail::roles
