! Arrays of several ranks and types stay on the device. An argument asks for a misuse.
program main
  use resident_gpu
  use resident_kick_kernel
  use resident_turn_kernel
  implicit none

  integer :: counts(5, 4, 3), back(10, 4, 3), i
  complex(c_double_complex) :: z(5, 4, 3)
  type(Particle) :: particles(7)
  type(device_array) :: on_counts, on_z, on_particles
  character(8) :: misuse

  counts = reshape([(i, i=1, 60)], shape(counts))
  call upload(on_counts, counts)
  call device_allocate(on_z, [5, 4, 3], mold=(0d0, 0d0))
  call get_command_argument(1, misuse)
  if (misuse == "type") call resident_turn_device(on_z, on_z, (0d0, 2d0), 5, 4, 3)
  if (misuse == "shape") call resident_turn_device(on_counts, on_z, (0d0, 2d0), 4, 5, 3)
  call resident_turn_device(on_counts, on_z, (0d0, 2d0), 5, 4, 3)
  call download(on_z, z)
  if (any(abs(z - counts*(0d0, 2d0)) > 0)) error stop "the complex array is wrong"
  back = 0
  call download(on_counts, back(1:10:2, :, :))
  if (any(back(1:10:2, :, :) /= counts)) error stop "a section came back wrong"

  do i = 1, 7
    particles(i)%mass = real(i)
    particles(i)%speed = float4(1, 2, 3, 4)
  end do
  call upload(on_particles, particles)
  call resident_kick_device(on_particles, 7, float4(0, 0, 10, 0), HARD)
  call download(on_particles, particles)
  call resident_kick_host(particles, 7, float4(0, 0, 1, 0), SOFT)
  if (any(nint(particles%speed%z) /= 3 + 21*[(i, i=1, 7)])) error stop "the particles are wrong"

  call device_free(on_counts)
  call device_free(on_z)
  call device_free(on_particles)
  print "(a)", "The arrays are right"
end program
