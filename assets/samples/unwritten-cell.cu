// A sum in blocks of eight threads.
// upsweep check unwritten-cell.cu --as reduce --block 8
__global__ void total(float *input, float *output, int numElements)
{
	__shared__ float partial[8];
	unsigned int tx = threadIdx.x;
	unsigned int i = blockIdx.x*blockDim.x + tx;

	if (i < numElements)
		partial[tx] = input[i];

	for (unsigned int stride = blockDim.x/2; stride >= 1; stride /= 2) {
		__syncthreads();
		if (tx < stride)
			partial[tx] = partial[tx] + partial[tx+stride];
	}

	if (tx == 0)
		output[blockIdx.x] = partial[0];
}
