#include "tools/exec/program_name.hpp"

#include <gtest/gtest.h>

#include <iterator>
#include <sstream>

namespace mc::tools {
namespace {

// As `STEM: NAME ARGUMENTS`.
std::string program_text(const std::string& command) {
    std::istringstream line(command);
    const NamedProgram program = program_in(std::vector<std::string>(std::istream_iterator<std::string>(line), {}));
    std::string text = program.stem + ": " + program.name;
    for (const std::string& argument : program.arguments) text += " " + argument;
    return text;
}

TEST(ProgramName, IsThatOfTheProgramBelowItsWrappers) {
    for (const std::string wrappers :
         {"", "taskset -c 0-3", "/usr/bin/taskset 0x3", "numactl --cpunodebind=0 -m 0 --", "numactl -C0 -l",
          "numactl --interleave all", "env -i -u HOME A=1 B=x/y", "nice -n 3", "nice -5", "time -f %M -o out -v",
          "stdbuf -oL -e 0", "timeout -k 5 60", "flock lock", "hwloc-bind core:0 --", "hwloc-bind node:0 core:1",
          "setarch x86_64 -R", "setarch -R", "chrt -b 0", "nohup nice env A=1 taskset -c 1"})
        EXPECT_EQ(program_text(wrappers + " ./solver.x -n 4"), "solver.x: solver.x -n 4") << wrappers;
}

TEST(ProgramName, IsTheWrappersIfThatRunsNoCommand) {
    EXPECT_EQ(program_text("env A=1"), "env: env A=1");
    EXPECT_EQ(program_text("nice -n"), "nice: nice -n");
    EXPECT_EQ(program_text("flock lock -c true"), "flock: flock lock -c true");
    EXPECT_EQ(program_text("sh -c ./solver"), "sh: sh -c ./solver");
}

TEST(ProgramName, IsThatOfPythonsScript) {
    for (const std::string start :
         {"", "python", "/usr/bin/python3 -u -OO", "python3.14t -X dev -Wignore -uW error", "python -Ximporttime --",
          "python --check-hash-based-pycs never", "python -m mpi4py", "python -um mpi4py -rc thread_level=single",
          "python -mmpi4py.futures", "python -m cProfile -o out", "taskset 1 env python3"})
        EXPECT_EQ(program_text(start + " jobs/train.py -m 4"), "train: train.py -m 4") << start;
    EXPECT_EQ(program_text("python app/ x"), "app: app x");
}

TEST(ProgramName, IsThatOfPythonsModule) {
    for (const std::string start : {"python -m ", "python -Bm", "python -m mpi4py -m "})
        EXPECT_EQ(program_text(start + "ocean.main in.py"), "ocean.main: ocean.main in.py") << start;
    EXPECT_EQ(program_text("python -m mpi4py --version"), "mpi4py: mpi4py --version");
}

TEST(ProgramName, IsTheInterpretersIfThereIsNoScript) {
    for (const std::string rest : {"", " -c pass a.py", " -uc pass", " - a.py", " -m", " -X", " ."})
        EXPECT_EQ(program_text("python3" + rest), "python3: python3" + rest);
    EXPECT_EQ(program_text("python3-config a.py"), "python3-config: python3-config a.py");
}

}  // namespace
}  // namespace mc::tools
