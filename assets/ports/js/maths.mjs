const DEGREE = Math.PI / 180;  //: walker | player
const FACING_RATE = -Math.log(0.02) / 0.35; // he faces 98% of a new way after 0.35 s  //: walker | player
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);  //: walker | jumper | look_ahead | dead_zone | limits | pairs & short_steps

function shortWay(from, to) {  //: walker | player
  const turn = (to - from) % 360;
  return Math.abs(turn) > 180 ? turn - Math.sign(turn) * 360 : turn;
}
