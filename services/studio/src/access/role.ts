import { Role } from "@moodloop/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

export const CallerRole = createContext(Role.READ_ONLY);
export const useRole = () => useContext(CallerRole);
