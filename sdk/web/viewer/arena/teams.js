/** By a figure's `team`. Each name is also that team's property on the scoreboard. */
export const TEAMS = [
  { name: 'red', colour: '#ff6b81' },
  { name: 'blue', colour: '#5cb8ff' },
];

export const FULL_HEALTH = 100;
