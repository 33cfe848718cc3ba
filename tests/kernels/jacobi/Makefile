FC = gfortran
FFLAGS = -O2 -std=legacy -ffixed-form

plate: plate.o sweep.o
	$(FC) -o $@ $^
