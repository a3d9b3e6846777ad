// https://github.com/laravel/ui/blob/4.x/src/AuthRouteMethods.php
import type { Operand } from "../../../code/adapter/views.ts";

/** Each route's verb, path and action, by the option that switches it. */
const AUTHENTICATION: Record<string, string[]> = {
  login: ["GET login Login@showLoginForm", "POST login Login@login"],
  logout: ["POST logout Login@logout"],
  register: ["GET register Register@showRegistrationForm", "POST register Register@register"],
  reset: [
    "GET password/reset ForgotPassword@showLinkRequestForm",
    "POST password/email ForgotPassword@sendResetLinkEmail",
    "GET password/reset/{token} ResetPassword@showResetForm",
    "POST password/reset ResetPassword@reset",
  ],
  confirm: ["GET password/confirm ConfirmPassword@showConfirmForm", "POST password/confirm ConfirmPassword@confirm"],
  verify: [
    "GET email/verify Verification@show",
    "GET email/verify/{id}/{hash} Verification@verify",
    "POST email/resend Verification@resend",
  ],
};

export interface LibraryRoute {
  verb: string;
  path: string;
  action: string;
}

/** What `Auth::routes` adds. `hasController` tells whether the application has a controller of a name. */
export function authenticationRoutes(options: Operand, hasController: (name: string) => boolean): LibraryRoute[] {
  const defaults: Record<string, boolean> = {
    verify: false,
    confirm: hasController("Auth\\ConfirmPasswordController"),
  };
  const isOn = (option: string) =>
    options.get(option).exists ? options.get(option).flag !== false : defaults[option] ?? true;
  return Object.entries(AUTHENTICATION).flatMap(([option, rows]) => isOn(option) ? rows : []).map((row) => {
    const [verb = "", path = "", action = ""] = row.split(" ");
    return { verb, path, action: `Auth\\${action.replace("@", "Controller@")}` };
  });
}
