#pragma once

#include "tests/fuzz/seeds.hpp"

#include <functional>
#include <random>
#include <string>

namespace sinew::fuzz {

using Random = std::minstd_rand;
using Change = std::function<void(std::string&)>;

/// Makes one change of a kind that a parser is likely to accept: to a value of JSON, to a number in text, or to a few
/// bytes in place. It may borrow from the donors.
void mutate(std::string& file, const Files& donors, Random& random);

/// @name Changing what a container holds
/// Each applies `change` to one part, and then makes sizes and checksums right. A container that is too damaged to open
/// is changed as it stands.
/// @{
void change_plain(std::string& file, const Change& change, Random& random);
void change_glb(std::string& file, const Change& change, Random& random);
void change_lz(std::string& file, const Change& change, Random& random);
void change_zip(std::string& file, const Change& change, Random& random);
void change_baked(std::string& file, const Change& change, Random& random);
void change_saved_state(std::string& file, const Change& change, Random& random);
/// @}

}  // namespace sinew::fuzz
