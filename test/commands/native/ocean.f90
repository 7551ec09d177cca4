! Uses mpi_f08, which goes straight to PMPI. With an argument, rank 1 stops in error.
module ocean
  implicit none
  real(8), allocatable :: depths(:)
contains
  subroutine flood(cells)
    integer, intent(in) :: cells
    allocate (depths(cells))
    depths = 1
    if (cells > 200000 .and. command_argument_count() > 0) error stop 4
  end subroutine
end module

program tide
  use mpi_f08
  use ocean
  implicit none
  integer :: rank
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call flood(200000*(rank + 1))
  call MPI_Barrier(MPI_COMM_WORLD)
  call MPI_Finalize()
end program
