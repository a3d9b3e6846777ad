// https://github.com/laravel/ui/blob/4.x/src/AuthRouteMethods.php
import type { Context, Program } from "../../../code/adapter/adapter.ts";
import type { Operand } from "../../../code/adapter/views.ts";
import { joinPath } from "../../../folder/paths.ts";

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

/** These add routes as soon as they are installed, unless the application calls `ignoreRoutes` on their class. */
const SELF_REGISTERING: Record<string, string> = {
  "laravel/fortify": "Fortify",
  "laravel/jetstream": "Jetstream",
  "laravel/passport": "Passport",
  "laravel/nova": "Nova",
  "filament/filament": "Filament",
};

export function reportPackages(program: Program, cx: Context): void {
  for (const project of program.projects) {
    const file = joinPath(project, "composer.json");
    for (const [dependency, name] of Object.entries(SELF_REGISTERING)) {
      if (cx.dependency(project, new RegExp(`^${dependency}$`)) === undefined) continue;
      const { exists, line } = cx.data(file).get("require", dependency);
      if (!exists || program.callsOf(`${name}::ignoreRoutes`).length > 0) continue;
      cx.gap("routes in a library", `The routes that ${name} adds are in a library, and are not listed`, {
        file,
        line,
      });
    }
  }
}
