#include "mpl/channel.hpp"

#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "mpl/signal_safe/sockets.hpp"

namespace mc::mpl {
namespace {

using std::chrono::milliseconds;

TEST(Channel, WaitsForRoomInAFullBacklogButNotForEver) {
    const std::string name = "mpicensus/test/" + std::to_string(getpid());
    std::optional<Listener> listener = Listener::claim(name);
    ASSERT_TRUE(listener);
    int queued = 0;
    while (queued <= 2 * SOMAXCONN && Channel::connect(name, milliseconds(10))) ++queued;
    ASSERT_LE(queued, 2 * SOMAXCONN);

    Channel own = listener->connect_own();
    own.send(7, "own");
    EXPECT_EQ(listener->accept()->exchange().at(0).body, "own");

    const std::jthread server([&] {
        std::this_thread::sleep_for(milliseconds(100));
        listener->accept();
    });
    EXPECT_TRUE(Channel::connect(name, milliseconds(30'000)));
}

TEST(Channel, CarriesAMessageThatIsLargerThanItsSocketHolds) {
    auto [sender, receiver] = Channel::pair();
    const std::string body(3'000'001, 'x');
    sender.send(1, body);
    ASSERT_TRUE(sender.has_unsent());
    std::vector<Message> messages;
    while (messages.empty() && !receiver.is_closed()) {
        sender.flush();
        messages = receiver.exchange();
    }
    ASSERT_EQ(messages.size(), 1U);
    EXPECT_TRUE(messages[0].body == body);
    EXPECT_FALSE(receiver.is_closed());
}

TEST(Channel, ReadsWhatASignalHandlerWouldSendAndThenSeesTheClose) {
    const std::string name = "mpicensus/test/framed/" + std::to_string(getpid());
    std::optional<Listener> listener = Listener::claim(name);
    ASSERT_TRUE(listener);
    {
        const Descriptor client(socket(AF_UNIX, SOCK_STREAM, 0));
        ASSERT_TRUE(connect_to(client.number(), abstract_address(name.c_str())));
        ASSERT_TRUE(send_framed(client.number(), 5, "abc", 3));
    }
    std::optional<Channel> channel = listener->accept();
    ASSERT_TRUE(channel);
    EXPECT_EQ(channel->peer(), getpid());
    const std::vector<Message> messages = channel->exchange();
    ASSERT_EQ(messages.size(), 1U);
    EXPECT_EQ(messages[0].topic, 5U);
    EXPECT_EQ(messages[0].body, "abc");
    EXPECT_TRUE(channel->is_closed());
}

TEST(Sockets, GiveAShortCountAndNoSignalWhenTheOtherEndHasGone) {
    std::array ends{-1, -1};
    ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    const Descriptor ours(ends[0]);
    EXPECT_EQ(send_bytes(Descriptor(ends[1]).number(), "ab", 2), 2U);
    std::array<char, 4> bytes{};
    EXPECT_EQ(receive_bytes(ours.number(), bytes.data(), bytes.size()), 2U);
    EXPECT_FALSE(send_framed(ours.number(), 1, "", 0));
}

}  // namespace
}  // namespace mc::mpl
