#include "mpl/channel.hpp"

#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <thread>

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

}  // namespace
}  // namespace mc::mpl
