program main
  use, intrinsic :: iso_c_binding
  implicit none

  interface
    integer(c_int) function fall_for_a_second(heights, n) bind(c)
      import
      real(c_double), intent(inout) :: heights(*)
      integer(c_int), value :: n
    end function
  end interface

  real(c_double) :: heights(1) = 0

  if (fall_for_a_second(heights, size(heights)) /= 0) stop 1
  print "(a, f5.3, a)", "Fell ", -heights(1), " m at the surface"
  if (abs(heights(1) + 4.905_c_double) > 1e-9) stop 1
end program
