// Xoodoo[12], a round to a clock. Lane (x, y) is bits 32(x + 4y) upwards.
// The parameter is there to plant a mistake: the design has 11.
module xoodoo #(
    parameter WEST_ROTATION = 11
) (
    input wire clk,
    input wire load,
    input wire [383:0] block,
    output reg [383:0] state,
    output wire done
);
  localparam [143:0] CONSTANTS = 144'h012_1a0_0f0_380_02c_060_014_120_0d0_3c0_038_058;

  function [127:0] shifted(input [127:0] plane, input integer t, input integer v);
    integer x;
    reg [31:0] lane;
    for (x = 0; x < 4; x = x + 1) begin
      lane = plane[32*((x+4-t)%4)+:32];
      shifted[32*x+:32] = (lane << v) | (lane >> (32 - v));
    end
  endfunction

  function [383:0] after_round(input [383:0] old, input [11:0] round_constant);
    reg [127:0] a0, a1, a2, parity, effect;
    begin
      {a2, a1, a0} = old;
      parity = a0 ^ a1 ^ a2;
      effect = shifted(parity, 1, 5) ^ shifted(parity, 1, 14);
      a0 = a0 ^ effect ^ round_constant;
      a1 = shifted(a1 ^ effect, 1, 0);
      a2 = shifted(a2 ^ effect, 0, WEST_ROTATION);
      after_round = {shifted(a2 ^ (~a0 & a1), 2, 8), shifted(a1 ^ (~a2 & a0), 0, 1), a0 ^ (~a1 & a2)};
    end
  endfunction

  reg [3:0] round;
  assign done = round == 12;

  always @(posedge clk)
    if (load) begin
      state <= block;
      round <= 0;
    end else if (!done) begin
      state <= after_round(state, CONSTANTS[12*round+:12]);
      round <= round + 1;
    end
endmodule
