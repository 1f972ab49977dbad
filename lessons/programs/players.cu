// Lines players up by height.
#include <stdio.h>

const char *NAMES[] = {"Ada", "Bo", "Cy", "Di"};
struct Player { int name, height; };

__global__ void line_up(Player *team, int *rank,
                        Player *line) {
  int i = threadIdx.x;
  line[rank[i]].name = team[i].name;
  line[rank[i]].height = team[i].height;
}

int main() {
  Player players[] = {{0, 183}, {1, 165},
                      {2, 201}, {3, 174}};
  int ranks[] = {2, 0, 3, 1}, *rank;
  Player *team, *line;
  cudaMalloc(&team, sizeof players);
  cudaMalloc(&line, sizeof players);
  cudaMalloc(&rank, sizeof ranks);
  cudaMemcpy(team, players, sizeof players,
             cudaMemcpyHostToDevice);
  cudaMemcpy(rank, ranks, sizeof ranks,
             cudaMemcpyHostToDevice);
  line_up<<<1, 4>>>(team, rank, line);
  cudaMemcpy(players, line, sizeof players,
             cudaMemcpyDeviceToHost);
  for (Player p : players)
    printf("%s %d  ", NAMES[p.name], p.height);
}
