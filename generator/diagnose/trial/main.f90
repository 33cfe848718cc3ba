program main
  use, intrinsic :: iso_c_binding
  interface
    integer(c_int) function kernel_fails() bind(c)
      import
    end function
  end interface
  if (kernel_fails() /= 0) stop 1
end program
