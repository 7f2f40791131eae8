/** Decides what to reduce when a client's budget, its path or the gateway's time is short. See {@code SendPlan.revise}. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.plan;
