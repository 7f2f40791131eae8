/** What gives way when a client's budget, its path or the gateway's time is short. One function decides, and the rest obeys. */
@NullMarked
package io.throng.gateway.internal.plan;

import org.jspecify.annotations.NullMarked;
