/* Prints each signal that it gets, and ends when its input does. With an argument, it makes a process group. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

int main(int argc, char** argv) {
    sigset_t all;
    sigfillset(&all);
    sigdelset(&all, SIGTSTP);
    sigprocmask(SIG_BLOCK, &all, NULL);
    if (argc > 1 && strcmp(argv[1], "group") == 0) setpgid(0, 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("ready 0 %d\n", getpid());
    struct pollfd news[] = {{signalfd(-1, &all, 0), POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
    while (poll(news, 2, -1) < 0 || news[1].revents == 0) {
        struct signalfd_siginfo info;
        if (news[0].revents != 0 && read(news[0].fd, &info, sizeof info) > 0) printf("%u\n", info.ssi_signo);
    }
    return 0;
}
