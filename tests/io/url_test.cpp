#include "tests/io/source_helpers.hpp"
#include "tests/support/loopback_server.hpp"
#include "tests/support/temporary_folder.hpp"

#include <sinew/readers/io/http.hpp>

namespace sinew {
namespace {

using namespace std::chrono_literals;
using namespace test;
using Fault = LoopbackServer::Fault;
using Targets = std::vector<std::string>;

class Http : public testing::Test {
protected:
    [[nodiscard]] UrlSource source(UrlOptions options = {}) const {
        return {server.url("/pack"), http_transport(), std::move(options)};
    }

    LoopbackServer server;
};

struct HostTransport : Transport {
    [[nodiscard]] Result<Bytes> get(const Request& request) const override {
        if (request.url.ends_with("throws")) {
            throw std::runtime_error("the host's fault");
        }
        return copy_of(request.url);
    }
};

TEST(Url, IsToldByItsScheme) {
    EXPECT_TRUE(is_url("http://a"));
    EXPECT_TRUE(is_url("HTTPS://a"));
    for (const char* text : {"", "http", "http:/a", "file:///a", "C:\\a", "models/http://a"}) {
        EXPECT_FALSE(is_url(text)) << text;
    }
}

TEST(UrlSource, WorksThroughTheHostsTransport) {
    const HostTransport transport;
    const UrlSource source{"assets://me:secret@packs/a%20b//?key=secret#top", &transport};
    EXPECT_EQ(text_of(source, "x?&+%2e"), "assets://me:secret@packs/a%20b/x%3F%26%2B%252e?key=secret");
    const Result<Bytes> too_long = source.read("x", 5);
    ASSERT_TRUE(fails_with(too_long, Code::limit_exceeded));
    EXPECT_EQ(too_long.error().place, "assets://packs/a%20b/x");
    EXPECT_TRUE(fails_with(UrlSource{"assets://packs", &transport}.read("throws", 99), Code::host_failure));
    EXPECT_TRUE(fails_with(UrlSource{"assets://packs", nullptr}.read("x", 99), Code::unsupported, {"transport"}));
    for (const char* base : {"", "assets://", "assets:///?a"}) {
        EXPECT_TRUE(fails_with(UrlSource{base, &transport}.read("x", 99), Code::invalid_argument)) << base;
    }
}

TEST_F(Http, EncodesEachPartOfAPath) {
    server.serve("/pack/テ/顔 #1.png", "face");
    EXPECT_EQ(text_of(source(), ".\\x\\..\\ テ \\顔 #1.png "), "face");
    EXPECT_EQ(server.requests(), Targets{"/pack/%E3%83%86/%E9%A1%94%20%231.png"});
}

TEST_F(Http, AsksForNothingOutsideTheBase) {
    server.serve("/other", "other");
    for (const char* path : {"../other", "a\\..\\..\\other", " .. /other", "/other", "C:\\other"}) {
        EXPECT_TRUE(fails_with(source().read(path, 99), Code::path_refused)) << path;
        EXPECT_FALSE(source().contains(path)) << path;
    }
    EXPECT_TRUE(fails_with(source().read("./", 99), Code::file_not_found));
    EXPECT_TRUE(source().contains("absent"));
    EXPECT_EQ(server.requests(), Targets{});
}

TEST_F(Http, NamesTheFileAndTheCause) {
    server.serve("/pack/a.png", "a");
    server.fail("/pack/broken", Fault::server_error);
    server.fail("/pack/cut", Fault::cut);
    EXPECT_TRUE(fails_with(source().read("A.png", 999), Code::file_not_found, {"A.png", "404", "letter case"}));
    EXPECT_TRUE(fails_with(source().read("broken", 999), Code::file_unreadable, {"broken", "500"}));
    EXPECT_TRUE(fails_with(source().read("cut", 999), Code::file_unreadable, {"was cut after 50 bytes"}));
}

TEST_F(Http, TimesOut) {
    server.fail("/pack/stall", Fault::stall);
    server.fail("/pack/silence", Fault::silence);
    server.fail("/pack/trickle", Fault::trickle);
    for (const char* path : {"stall", "silence"}) {
        EXPECT_TRUE(fails_with(source({.stall_timeout = 100ms}).read(path, 999), Code::timed_out, {"stalled"}));
    }
    EXPECT_TRUE(fails_with(source({.timeout = 100ms}).read("trickle", 999), Code::timed_out, {"more than 100 ms"}));
}

TEST_F(Http, ASlowDownloadIsNoStall) {
    server.fail("/pack/trickle", Fault::trickle);  // It takes two seconds.
    EXPECT_EQ(text_of(source({.timeout = 0ms, .stall_timeout = 1500ms}), "trickle").size(), 100U);
}

TEST_F(Http, IsCancelledFromAnotherThread) {
    server.fail("/pack/a", Fault::silence);
    std::stop_source stop;
    const std::jthread canceller{[&](const std::stop_token& test_ended) {
        while (server.count("/pack/a") == 0 && !test_ended.stop_requested()) {
            std::this_thread::sleep_for(5ms);
        }
        stop.request_stop();
    }};
    EXPECT_TRUE(fails_with(source({.stop_token = stop.get_token()}).read("a", 999), Code::cancelled));
    EXPECT_TRUE(
        fails_with(http_transport()->get({.url = server.url("/b"), .stop_token = stop.get_token()}), Code::cancelled));
    EXPECT_EQ(server.requests(), Targets{"/pack/a"});
}

TEST_F(Http, StopsReceivingAtTheSizeLimit) {
    constexpr std::uint64_t size = 500'000;
    for (const Fault fault : {Fault::none, Fault::no_length}) {
        server.serve("/pack/a", std::string(size, 'x'));
        server.fail("/pack/a", fault);
        std::uint64_t held = 0;
        std::uint64_t total = 0;
        const UrlSource files = source({.on_progress = [&](std::uint64_t received, std::uint64_t expected) {
            held = received;
            total = expected;
        }});
        EXPECT_TRUE(fails_with(files.read("a", 100'000), Code::limit_exceeded, {"max_file_bytes"}));
        EXPECT_LE(held, fault == Fault::none ? 0U : 100'000U);
        EXPECT_TRUE(fails_with(files.read("a", size - 1), Code::limit_exceeded));
        EXPECT_EQ(must(files.read("a", size)).size(), size);
        EXPECT_EQ(held, size);
        EXPECT_EQ(total, fault == Fault::none ? size : 0U);
    }
}

TEST_F(Http, ReportsAProgressCallbackThatThrows) {
    server.serve("/pack/a", "a");
    const auto throws = [](std::uint64_t, std::uint64_t) { throw std::runtime_error("the host's fault"); };
    EXPECT_TRUE(fails_with(source({.on_progress = throws}).read("a", 9), Code::host_failure));
}

TEST_F(Http, FollowsAFewRedirectsAndNoOtherScheme) {
    const TemporaryFolder folder;
    const std::string local = "file://" + folder.write("local", "local");
    server.serve("/moved", "found");
    server.redirect("/pack/a", "/moved");
    server.redirect("/pack/loop", "/pack/loop");
    server.redirect("/pack/local", local);
    EXPECT_EQ(text_of(source(), "a"), "found");
    EXPECT_TRUE(fails_with(source().read("loop", 99), Code::file_unreadable, {"redirects"}));
    EXPECT_EQ(server.count("/pack/loop"), 6);
    EXPECT_TRUE(fails_with(source().read("local", 99), Code::file_unreadable));
    EXPECT_TRUE(fails_with(http_transport()->get({.url = local}), Code::invalid_argument, {"only http"}));
}

}  // namespace
}  // namespace sinew
