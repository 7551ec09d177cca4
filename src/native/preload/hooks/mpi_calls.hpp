// The MPI calls that can wait for another rank, and so can be part of a hang.
#pragma once

// Those that also have a form for large counts, whose name ends in _c.
// clang-format off
#define MC_COUNTED_MPI_CALLS(ROW) \
    ROW(Allgather) ROW(Allgatherv) ROW(Allreduce) ROW(Alltoall) ROW(Alltoallv) ROW(Alltoallw) ROW(Bcast) ROW(Exscan) \
    ROW(Gather) ROW(Gatherv) ROW(Reduce) ROW(Reduce_scatter) ROW(Reduce_scatter_block) ROW(Scan) ROW(Scatter) \
    ROW(Scatterv) ROW(Neighbor_allgather) ROW(Neighbor_allgatherv) ROW(Neighbor_alltoall) ROW(Neighbor_alltoallv) \
    ROW(Neighbor_alltoallw) ROW(Mrecv) ROW(Recv) ROW(Rsend) ROW(Send) ROW(Sendrecv) ROW(Sendrecv_replace) ROW(Ssend) \
    ROW(Buffer_detach) ROW(Win_allocate) ROW(Win_allocate_shared) ROW(Win_create) ROW(File_read_all) \
    ROW(File_read_at_all) ROW(File_read_ordered) ROW(File_write_all) ROW(File_write_at_all) ROW(File_write_ordered)

#define MC_PLAIN_MPI_CALLS(ROW) \
    ROW(Barrier) ROW(Mprobe) ROW(Probe) ROW(Wait) ROW(Waitall) ROW(Waitany) ROW(Waitsome) ROW(Cart_create) \
    ROW(Cart_sub) ROW(Comm_create) ROW(Comm_create_group) ROW(Comm_disconnect) \
    ROW(Comm_create_from_group) ROW(Intercomm_create_from_groups) \
    ROW(Comm_dup) ROW(Comm_dup_with_info) ROW(Comm_split) ROW(Comm_split_type) ROW(Dist_graph_create) \
    ROW(Dist_graph_create_adjacent) ROW(Graph_create) ROW(Intercomm_create) ROW(Intercomm_merge) ROW(Win_complete) \
    ROW(Win_create_dynamic) ROW(Win_fence) ROW(Win_flush) ROW(Win_flush_all) ROW(Win_flush_local) \
    ROW(Win_flush_local_all) ROW(Win_free) ROW(Win_lock) ROW(Win_lock_all) ROW(Win_start) ROW(Win_unlock) \
    ROW(Win_unlock_all) ROW(Win_wait) ROW(File_close) ROW(File_open) ROW(File_set_view) ROW(File_sync)

// Those that connect the job to another.
#define MC_CONNECTING_MPI_CALLS(ROW) \
    ROW(Comm_accept) ROW(Comm_connect) ROW(Comm_join) ROW(Comm_spawn) ROW(Comm_spawn_multiple)

// Those that have hooks of their own kind.
#define MC_OTHER_MPI_CALLS(ROW) \
    ROW(Init) ROW(Init_thread) ROW(Session_init) ROW(Session_finalize) ROW(Finalize) ROW(Abort) ROW(Alloc_mem) \
    ROW(Free_mem)
// clang-format on
