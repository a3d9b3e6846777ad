import { CATEGORY } from "../../../inventory/categories.ts";

export const FRONTEND = {
  [CATEGORY.uiFramework]: `
React | User interface library | npm:react
Vue.js | User interface framework | npm:vue
Angular | User interface framework | npm:@angular/core
AngularJS | User interface framework | npm:angular maven:org.webjars:angularjs
Svelte | User interface compiler | npm:svelte
SolidJS | User interface library | npm:solid-js
Preact | User interface library | npm:preact
Qwik | User interface framework | npm:@builder.io/qwik
Lit | Web components | npm:lit
Ember.js | User interface framework | npm:ember-source
Backbone.js | User interface library | npm:backbone
Alpine.js | Behaviour in markup | npm:alpinejs
htmx | Requests from markup | npm:htmx.org
Hotwire | Server-driven pages | rubygems:turbo-rails,stimulus-rails npm:@hotwired/*
Livewire | Server-driven components | composer:livewire/livewire
Inertia.js | Server-driven single-page apps | npm:@inertiajs/* ~composer:inertiajs/inertia-laravel
Gatsby | Static site framework | npm:gatsby
Blazor | User interface framework | ~nuget:Microsoft.AspNetCore.Components*,Microsoft.NET.Sdk.BlazorWebAssembly file:*.razor
React Native | Mobile framework | npm:react-native
Expo | Mobile platform | npm:expo
Ionic | Mobile components | npm:@ionic/*
Capacitor | Native shell for web apps | npm:@capacitor/core
Flutter | Mobile and desktop framework | pub:flutter
Jetpack Compose | Android user interface | maven:androidx.compose*
Android | Mobile platform | ~gradle:com.android.application,com.android.library
.NET MAUI | Mobile and desktop framework | nuget:Microsoft.Maui.*
Avalonia | Desktop framework | nuget:Avalonia*
Electron | Desktop shell | npm:electron
Tauri | Desktop shell | cargo:tauri npm:@tauri-apps/api
Wails | Desktop shell | go:github.com/wailsapp/wails
JavaFX | Desktop framework | maven:org.openjfx:*
Vaadin | Server-side user interface | maven:com.vaadin:*
Qt | Desktop framework | ~pypi:pyqt5,pyqt6,pyside6
Streamlit | Data apps | pypi:streamlit
Gradio | Model demos | pypi:gradio
Dash | Data dashboards | pypi:dash
Leptos | User interface framework | cargo:leptos
Yew | User interface framework | cargo:yew`,

  [CATEGORY.uiLibrary]: `
Material UI | Components | npm:@mui/material,@material-ui/core
Angular Material | Components | npm:@angular/material
Ant Design | Components | npm:antd,ant-design-vue
Chakra UI | Components | npm:@chakra-ui/react
Mantine | Components | npm:@mantine/core
Radix UI | Unstyled components | npm:radix-ui,@radix-ui/*
Headless UI | Unstyled components | npm:@headlessui/*
Vuetify | Components | npm:vuetify
Quasar | Components | npm:quasar
Element Plus | Components | npm:element-plus,element-ui
PrimeVue | Components | npm:primevue
PrimeNG | Components | npm:primeng
MudBlazor | Components | nuget:MudBlazor
ViewComponent | Components | rubygems:view_component
jQuery | DOM library | npm:jquery ~rubygems:jquery-rails
React Router | Client-side routing | npm:react-router,react-router-dom
Vue Router | Client-side routing | npm:vue-router
TanStack Router | Client-side routing | npm:@tanstack/react-router
TanStack Table | Tables | npm:@tanstack/react-table
React Hook Form | Forms | npm:react-hook-form
Formik | Forms | npm:formik
Framer Motion | Animation | npm:framer-motion,motion
D3 | Data visualization | npm:d3
Chart.js | Charts | npm:chart.js
Recharts | Charts | npm:recharts
ECharts | Charts | npm:echarts
Three.js | 3D graphics | npm:three
Leaflet | Maps | npm:leaflet
Tiptap | Rich text editor | npm:@tiptap/*
CodeMirror | Code editor | npm:codemirror,@codemirror/view
Monaco Editor | Code editor | npm:monaco-editor
Font Awesome | Icons | npm:@fortawesome/*,font-awesome`,

  [CATEGORY.styling]: `
Tailwind CSS | Utility classes | npm:tailwindcss file:tailwind.config.* ~rubygems:tailwindcss-rails
Bootstrap | CSS framework | npm:bootstrap rubygems:bootstrap maven:org.webjars.npm:bootstrap,org.webjars:bootstrap
Bulma | CSS framework | npm:bulma
daisyUI | Tailwind components | npm:daisyui
UnoCSS | Utility classes | npm:unocss
styled-components | CSS in JavaScript | npm:styled-components
Emotion | CSS in JavaScript | npm:@emotion/react,@emotion/styled`,

  [CATEGORY.stateManagement]: `
Redux | State container | npm:redux,@reduxjs/toolkit,react-redux
Zustand | State container | npm:zustand
MobX | Observable state | npm:mobx
Jotai | Atomic state | npm:jotai
Recoil | Atomic state | npm:recoil
XState | State machines | npm:xstate
Pinia | State container | npm:pinia
Vuex | State container | npm:vuex
NgRx | State container | npm:@ngrx/store
TanStack Query | Server state | npm:@tanstack/react-query,@tanstack/vue-query,@tanstack/svelte-query,react-query
SWR | Server state | npm:swr`,
};
