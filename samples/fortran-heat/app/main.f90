! A plate with one hot edge, iterated until its temperature stops changing.
program heat
  use heat_gpu
  implicit none

  integer, parameter :: nx = 261, ny = 43, steps_between_checks = 50, most_steps = 20000
  real(c_double), target, save :: u(nx, ny), on_cpu(nx, ny), before(nx, ny)
  real(c_double) :: residual
  type(c_ptr) :: grids(2)
  integer :: i, steps

  u = 0
  u(:, 1) = 100
  on_cpu = u
  do i = 1, 2
    call check(allocate_on_device(grids(i), c_sizeof(u)))
    call check(copy(grids(i), c_loc(u), c_sizeof(u), to_device))
  end do

  do steps = 1, most_steps
    call check(heat_step(grids(1), grids(2), nx, ny))
    grids = grids([2, 1])
    if (mod(steps, steps_between_checks) /= 0) cycle
    call check(heat_residual(grids(1), grids(2), size(u, kind=c_size_t), residual))
    if (residual < 1) exit
  end do
  if (steps > most_steps) error stop "the iteration did not settle"

  call check(copy(c_loc(u), grids(1), c_sizeof(u), to_host))
  do i = 1, 2
    call check(free_on_device(grids(i)))
  end do
  print "(a, i0, a, es10.3)", "Settled after ", steps, " steps, with residual", residual

  do i = 1, steps
    before = on_cpu
    on_cpu(2:nx - 1, 2:ny - 1) = (before(:nx - 2, 2:ny - 1) + before(3:, 2:ny - 1) &
                                  + before(2:nx - 1, :ny - 2) + before(2:nx - 1, 3:))/4
  end do
  if (maxval(abs(u - on_cpu)) > 1e-9) error stop "the temperatures differ from the CPU's"
  if (abs(sum((on_cpu - before)**2) - residual) > 1e-9) error stop "the residuals differ"
  print "(a)", "The temperatures and the residual match the CPU's"
end program
