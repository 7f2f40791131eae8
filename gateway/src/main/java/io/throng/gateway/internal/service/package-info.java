/** The gateway's thread, clock, socket and Aeron link. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.service;
