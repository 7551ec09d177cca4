// What the job's launcher says about this process. It is known before MPI_Init, and without calling MPI.
#pragma once

namespace mc::mpl {

struct LaunchPosition {
    int rank = 0;
    int size = 1;
    bool launched = false;  // By mpiexec or srun. If not, this process is the whole job and has no need of MPI.
};

// Reads the environment variables of MPICH's, Open MPI's and Slurm's launchers.
LaunchPosition launch_position();

}  // namespace mc::mpl
