! Every function returns a cudaError_t, which is 0 for success.
module heat_gpu
  use, intrinsic :: iso_c_binding
  implicit none

  integer(c_int), parameter :: to_device = 1, to_host = 2

  interface
    integer(c_int) function heat_step(u, next, nx, ny) bind(c)
      import
      type(c_ptr), value :: u, next
      integer(c_int), value :: nx, ny
    end function

    integer(c_int) function heat_residual(a, b, n, result) bind(c)
      import
      type(c_ptr), value :: a, b
      integer(c_size_t), value :: n
      real(c_double), intent(out) :: result
    end function

    integer(c_int) function allocate_on_device(grid, bytes) bind(c, name="cudaMalloc")
      import
      type(c_ptr), intent(out) :: grid
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function copy(destination, source, bytes, way) bind(c, name="cudaMemcpy")
      import
      type(c_ptr), value :: destination, source
      integer(c_size_t), value :: bytes
      integer(c_int), value :: way
    end function

    integer(c_int) function free_on_device(grid) bind(c, name="cudaFree")
      import
      type(c_ptr), value :: grid
    end function

    type(c_ptr) function error_string(status) bind(c, name="cudaGetErrorString")
      import
      integer(c_int), value :: status
    end function

    integer(c_int) function puts(text) bind(c)
      import
      type(c_ptr), value :: text
    end function
  end interface

contains

  subroutine check(status)
    integer(c_int), intent(in) :: status

    if (status == 0) return
    if (puts(error_string(status)) < 0) stop 2
    stop 1
  end subroutine

end module
