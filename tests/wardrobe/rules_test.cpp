#include "tests/wardrobe/pieces.hpp"

#include <array>
#include <map>

// Random use of a wardrobe, beside a model of its rules that knows no cache, generation or task.

namespace sinew::test {
namespace {

using State = WearerStatus::State;
using Keys = std::vector<std::string>;

constexpr AssemblyCacheOptions bounds{.max_entries = 4, .max_vertices = 60};

struct Published {
    int mark = 0;
    bool is_misfit = false;
    std::weak_ptr<const Model> model{};
};

struct Character {
    std::string wanted{};
    std::optional<Keys> equipped{};  ///< In the slot "belt".
    std::string worn_definition{};
    Keys worn{};               ///< What it would fall back on.
    std::vector<int> marks{};  ///< Empty while withdrawn.
    double clock = 0.0;
};

class Rules : public testing::TestWithParam<bool> {
protected:
    Rules() : wardrobe_({.cache = bounds, .executor = is_deferred() ? queue_.executor() : Executor{}}) {
        for (Character& character : characters_) {
            wearers_.emplace_back(wardrobe_,
                                  WearerOptions{.on_mount = counter(mounts_), .on_withdraw = counter(withdrawals_)});
            wearers_.back().wear(character.wanted = "day");
        }
    }

    void step() {
        const std::size_t who = random_.below(characters_.size());
        const std::size_t roll = random_.below(100);
        if (roll < 14) {
            publish(any_source());
        } else if (roll < 16) {
            remove(any_source());
        } else if (roll < 22) {
            define(any_definition());
        } else if (roll < 23) {
            undefine(any_definition());
        } else if (roll < 33) {
            wearers_[who].wear(characters_[who].wanted = any_definition());
        } else if (roll < 40) {
            change_slot(who);
        } else if (roll < 50) {
            settle(who);
        } else {
            update(who, 0.25 * static_cast<double>(random_.below(3)));
        }
        while (!queue_.tasks.empty() && random_.below(3) == 0) {
            queue_.run(random_.below(queue_.tasks.size()));
        }
    }

    void check() {
        std::size_t mounted = 0;
        for (std::size_t who = 0; who < wearers_.size(); ++who) {
            ASSERT_EQ(marks_of(wearers_[who]), characters_[who].marks);
            ASSERT_EQ(wearers_[who].clock(), characters_[who].clock);
            const State state = wearers_[who].status().state;
            const State outcome = outcome_of(wanted_by(characters_[who]));
            ASSERT_TRUE(state == outcome || (state == State::preparing && outcome != State::waiting));
            mounted += characters_[who].marks.empty() ? 0 : 1;
        }
        ASSERT_EQ(mounts_ - withdrawals_, mounted);
        ASSERT_LE(wardrobe_.cache_counts().entries, bounds.max_entries);
        ASSERT_LE(wardrobe_.cache_counts().vertices, bounds.max_vertices);
    }

    /// The run must have met each kind of case often.
    void check_coverage() {
        const AssemblyCacheCounts counts = wardrobe_.cache_counts();
        EXPECT_GT(std::min(counts.hits, counts.evictions), 20U);
        EXPECT_GT(mounts_, 500U);
        EXPECT_GT(fallbacks_, 20);
        for (const State state : {State::waiting, State::failed, State::worn}) {
            EXPECT_GT(outcomes_[state], 100);
        }
    }

private:
    static bool is_deferred() { return GetParam(); }

    static std::function<void(Instance&, const Assembly&)> counter(std::size_t& count) {
        return [&count](Instance&, const Assembly&) { ++count; };
    }

    std::string any_of(const Keys& keys) { return keys[random_.below(keys.size())]; }
    std::string any_source() { return any_of({"ann", "bob", "coat", "cape", "belt", "sash"}); }
    std::string any_definition() { return any_of({"day", "night", "party"}); }

    // The rules.

    /// Empty if it is not defined. A belt is always a definition's last part.
    Keys wanted_by(const Character& character) const {
        Keys keys = definitions_.contains(character.wanted) ? definitions_.at(character.wanted) : Keys{};
        if (!keys.empty() && character.equipped) {
            std::erase(keys, "belt");
            keys.insert(keys.end(), character.equipped->begin(), character.equipped->end());
        }
        return keys;
    }

    State outcome_of(const Keys& keys) const {
        const auto is_missing = [this](const std::string& key) { return !sources_.contains(key); };
        const auto differs = [&](const std::string& key) {
            return sources_.at(key).is_misfit != sources_.at(keys.front()).is_misfit;
        };
        if (keys.empty() || std::any_of(keys.begin(), keys.end(), is_missing)) {
            return State::waiting;
        }
        return std::any_of(keys.begin(), keys.end(), differs) ? State::failed : State::worn;
    }

    void mount(Character& character) const {
        character.marks.clear();
        for (const std::string& key : character.worn) {
            character.marks.push_back(sources_.at(key).mark);
        }
    }

    /// Unless the wearer `is_due`, it may not have got there yet.
    void follow_sync(Character& character, const Wearer& wearer, bool is_due) {
        const State outcome = outcome_of(wanted_by(character));
        ++outcomes_[outcome];
        EXPECT_TRUE(!is_due || wearer.status().state == outcome);
        if (outcome == State::worn) {
            if (wearer.status().state == State::worn) {
                character.worn_definition = character.wanted;
                character.worn = wanted_by(character);
                mount(character);
            }
        } else if (character.marks.empty() && outcome_of(character.worn) == State::worn &&
                   (is_due || wearer.instance() != nullptr)) {
            mount(character);
            ++fallbacks_;
        }
    }

    /// Returns what must expire when the source goes.
    std::vector<std::weak_ptr<const Model>> withdraw(const std::string& key) {
        std::vector<std::weak_ptr<const Model>> models{sources_[key].model};
        sources_.erase(key);
        for (std::size_t who = 0; who < characters_.size(); ++who) {
            Character& character = characters_[who];
            if (!character.marks.empty() && std::count(character.worn.begin(), character.worn.end(), key) > 0) {
                models.emplace_back(wearers_[who].assembly()->model);
                character.marks.clear();
            }
        }
        return models;
    }

    static void expect_expired(const std::vector<std::weak_ptr<const Model>>& models) {
        EXPECT_TRUE(std::all_of(models.begin(), models.end(), [](const auto& model) { return model.expired(); }));
    }

    // The steps, each on both sides.

    void publish(const std::string& key) {
        const auto withdrawn = withdraw(key);
        const bool is_misfit = random_.below(12) == 0;
        const ModelPtr model = is_misfit ? misfit(++mark_) : piece(++mark_, random_.below(10) == 0 ? 9 : 1);
        sources_[key] = {mark_, is_misfit, model};
        must(wardrobe_.publish(key, model));
        expect_expired(withdrawn);
    }

    void remove(const std::string& key) {
        const bool was_there = sources_.contains(key);
        const auto withdrawn = withdraw(key);
        EXPECT_EQ(wardrobe_.remove(key), was_there);
        expect_expired(withdrawn);
    }

    void define(const std::string& key) {
        Keys keys{any_of({"ann", "bob"}), any_of({"coat", "cape"}), "belt"};
        keys.resize(1 + random_.below(3));
        wardrobe_.define(key, outfit_of(keys.front(), {keys.begin() + 1, keys.end()}));
        definitions_[key] = keys;
    }

    void undefine(const std::string& key) {
        const bool was_there = definitions_.erase(key) > 0;
        EXPECT_EQ(wardrobe_.undefine(key), was_there);
        for (Character& character : characters_) {
            if (character.worn_definition == key) {
                character.worn.clear();
                character.marks.clear();
            }
        }
    }

    void change_slot(std::size_t who) {
        std::optional<Keys>& equipped = characters_[who].equipped;
        if (random_.below(2) == 0) {
            equipped.reset();
            wearers_[who].reset_slot("belt");
        } else {
            equipped = Keys(random_.below(2), "sash");
            wearers_[who].equip("belt", outfit_of({}, *equipped).parts);
        }
    }

    void update(std::size_t who, double seconds) {
        wearers_[who].update(seconds);
        characters_[who].clock += seconds;
        follow_sync(characters_[who], wearers_[who], !is_deferred());
    }

    /// Two rounds: one for the outfit that is wanted, and one for that to fall back on.
    void settle(std::size_t who) {
        for (int round = 0; round < 2; ++round) {
            wearers_[who].sync();
            queue_.run_all();
        }
        wearers_[who].sync();
        follow_sync(characters_[who], wearers_[who], true);
    }

    Random random_{7};
    int mark_ = 0;
    std::size_t mounts_ = 0;
    std::size_t withdrawals_ = 0;
    int fallbacks_ = 0;
    std::map<State, int> outcomes_;

    std::map<std::string, Published> sources_;
    std::map<std::string, Keys> definitions_;
    std::array<Character, 4> characters_;

    TaskQueue queue_;
    Wardrobe wardrobe_;
    std::vector<Wearer> wearers_;
};

TEST_P(Rules, HoldThroughTenThousandRandomSteps) {
    for (int count = 0; count < 10'000; ++count) {
        step();
        check();
        ASSERT_FALSE(HasFailure()) << "at step " << count;
    }
    check_coverage();
}

INSTANTIATE_TEST_SUITE_P(Wardrobe, Rules, testing::Bool(),
                         [](const auto& each) { return each.param ? "Deferred" : "Inline"; });

}  // namespace
}  // namespace sinew::test
