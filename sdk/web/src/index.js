// The Throng client. docs/web.md is its manual.
//
//   client.js    the timer, and travel between worlds
//   route.js     one world's session and its sockets; nothing below but the dialer does I/O
//   session.js   one connection's protocol: packets and a time in, packets out
//     link/      packets, acknowledgements, reliable streams, numbered messages
//     state/     pages and blocks, decoded to rows
//     world/     ticks' events, actors, callbacks, writes, calls and riders
//     driving/   inputs, prediction and corrections
//     crowd/     server time, smoothing, render targets
//     transfers/ and replays/
//   wire/        bits, shapes and values, which all the other folders use
export { ThrongClient } from './client.js';
export { Crowd } from './crowd/crowd.js';
export { RenderTargets } from './crowd/render-targets.js';
export { Drive } from './driving/drive.js';
export { ReplayCache } from './replays/cache.js';
export { Ghost, ghostsOf } from './replays/ghost.js';
export { Playback } from './replays/playback.js';
export { Recorder } from './replays/recorder.js';
export { decodeRecording } from './replays/recording.js';
export { ReplayError, Replays } from './replays/replays.js';
export { payloadOf } from './transfers/payload.js';
export { Transfer, TransferError } from './transfers/transfer.js';
export { Transfers } from './transfers/transfers.js';
export { BACKGROUND, FOREGROUND, MIDGROUND } from './wire/description.js';
export { Actor } from './world/actor.js';
export { CallRefusedError } from './world/calls.js';
export { Focus } from './world/focus.js';

/** @typedef {import('./client.js').ClientOptions} ClientOptions */
/** @typedef {import('./client.js').TravelEvent} TravelEvent */
/** @typedef {import('./world/tick-events.js').PlaybackEvent} PlaybackEvent */
/** @typedef {import('./world/tick-events.js').Status} Status */
/** @typedef {import('./link/mailbox.js').Refusal} Refusal */
/** @typedef {import('./link/meter.js').LinkStats} LinkStats */
/** @typedef {import('./replays/recorded-track.js').RecordedTrack} RecordedTrack */
/** @typedef {import('./replays/recorder.js').RecorderOptions} RecorderOptions */
/** @typedef {import('./replays/recording.js').Recording} Recording */
/** @typedef {import('./transfers/payload.js').Payload} Payload */
/** @typedef {import('./transfers/payload.js').PayloadId} PayloadId */
/** @typedef {import('./wire/description.js').ActorType} ActorType */
/** @typedef {import('./wire/description.js').Property} Property */
/** @typedef {import('./wire/description.js').Rpc} Rpc */
/** @typedef {import('./wire/movement.js').Point} Point */
/** @typedef {import('./wire/movement.js').Pose} Pose */
/** @typedef {import('./wire/reasons.js').Disconnect} Disconnect */
/** @typedef {import('./wire/shapes.js').Shape} Shape */
/** @typedef {import('./wire/versions.js').Known} Known */
/** @typedef {import('./world/actor.js').Caller} Caller */
/** @typedef {import('./world/calls.js').CallEvent} CallEvent */
/** @typedef {import('./world/world.js').State} State */
