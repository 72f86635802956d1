// The libFuzzer program. Beside libFuzzer's own options it takes:
//
//     --target=NAME      the parser to fuzz; without it, the names are listed
//     --seeds=FOLDER     writes that parser's seeds there, and ends

#include "tests/fuzz/checks.hpp"
#include "tests/fuzz/parsers.hpp"

#include <sinew/core/formula_state.hpp>

#include <sys/time.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using namespace sinew::fuzz;

/// Processor time, so that a busy machine makes no input look slow.
constexpr int most_seconds = 5;

const Parser* parser = nullptr;
Files seeds;
std::size_t loaded = 0;

std::string option(std::span<char*> arguments, std::string_view name) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(name)) {
            return std::string{argument.substr(name.size())};
        }
    }
    return {};
}

void allow_seconds(int seconds) {
    const itimerval timer{{}, {seconds, 0}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

void mutate_as_libfuzzer(std::string& part) {
    const std::size_t size = part.size();
    part.resize(size + 64);
    part.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(part.data()), size, part.size()));
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
    const std::span<char*> arguments{*values, static_cast<std::size_t>(*count)};
    for (const Parser& each : parsers()) {
        parser = each.name == option(arguments, "--target=") ? &each : parser;
    }
    if (parser == nullptr) {
        for (const Parser& each : parsers()) {
            std::puts(std::string{each.name}.c_str());
        }
        std::exit(*count > 1 ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    seeds = parser->seeds();
    if (const std::string folder = option(arguments, "--seeds="); !folder.empty()) {
        for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
            std::ofstream{folder + "/seed-" + std::to_string(seed), std::ios::binary} << seeds[seed];
        }
        std::exit(EXIT_SUCCESS);
    }
    std::signal(SIGPROF, [](int) {
        std::fputs("broken promise: a small input takes little time\n", stderr);
        std::abort();
    });
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input{reinterpret_cast<const char*>(data), size};
    allow_seconds(most_seconds);
    const bool has_loaded = parser->run(input, static_cast<std::size_t>(sinew::formula_key(input)) >> 8U);
    allow_seconds(0);
    if (has_loaded && ++loaded % 100 == 0) {
        std::fprintf(stderr, "loaded: %zu\n", loaded);
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    Random random{seed};
    std::string file{reinterpret_cast<const char*>(data), size};
    const Change change = random() % 2 == 0 ? Change{mutate_as_libfuzzer}
                                            : Change{[&](std::string& part) { mutate(part, seeds, random); }};
    (random() % 16 == 0 ? change_plain : parser->change)(file, change, random);
    return file.copy(reinterpret_cast<char*>(data), max_size);
}
// NOLINTEND(readability-identifier-naming)
