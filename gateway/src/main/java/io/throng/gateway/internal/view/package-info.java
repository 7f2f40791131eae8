/** Which actors one client holds at each level, and the reliable events that tell the client. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.view;
